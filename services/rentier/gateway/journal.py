"""A game's journal, as `GetJournal` gives it."""

from rentier.reports.story.journal import journal_lines
from rentier.v1.game_pb2 import GameRecord


class Journal:
    def __init__(self, first: GameRecord) -> None:
        self.lines: list[bytes] = []  # each an encoded `JournalLine`
        self._names = dict(enumerate(seat.name for seat in first.opening.seats))

    def take(self, record: GameRecord) -> None:
        self.lines += [line.SerializeToString() for line in journal_lines(record, self._names)]
