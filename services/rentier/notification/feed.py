"""A game's story, as `GetFeed` gives it."""

from rentier.reports.explain.feed import Story
from rentier.v1.game_pb2 import GameRecord
from rentier.v1.notification_service_pb2 import FeedLine


class Feed:
    def __init__(self, first: GameRecord) -> None:
        self.lines: list[bytes] = []  # each an encoded `FeedLine`
        self._story = Story(first)

    def take(self, record: GameRecord) -> None:
        for line in self._story.lines_in(record):
            self.lines.append(FeedLine(seq=line.seq, round=line.round, text=line.text).SerializeToString())
