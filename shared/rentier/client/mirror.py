"""Keeps a game's state in the client, by replaying its records."""

from rentier.client.results import Move
from rentier.errors import DamagedLogError, RentierError
from rentier.records.chain import Fault
from rentier.records.replay import Replay, is_too_new
from rentier.reports.story.lapses import lapse_in_words
from rentier.rules import Command, Event, Position
from rentier.v1.game_pb2 import GameRecord


class Mirror:
    """`first` is the record that opens the game. It must then be applied too."""

    def __init__(self, first: GameRecord) -> None:
        opening = first.opening
        if is_too_new(opening):
            raise RentierError(f"Game {first.game_id} needs a newer rentier than this one.", "NEWER_VERSION")
        self._replay = Replay(opening)
        self.state, self.narrator = self._replay.state, self._replay.narrator
        self.position = Position(self.state)

    def apply(self, record: GameRecord) -> tuple[Command | None, list[Event]]:
        try:
            return (None, []) if record.seal else self._replay.apply(record)
        except Fault as fault:
            raise DamagedLogError(f"Game {record.game_id} does not follow the rules at {fault}.") from None

    def move(self, record: GameRecord, command: Command | None, events: list[Event]) -> Move:
        story = [lapse_in_words(self.narrator.who(lapse.seat), lapse) for lapse in record.lapses]
        story += map(self.narrator.tell, events)
        story += [f"the game was halted: {reason}"] if (reason := record.closing.halt_reason) else []
        return Move(
            seq=record.seq,
            seat=record.seat,
            command=command,
            events=tuple(events),
            story=tuple(story),
            position=self.position,
            by_order=record.by_order,
        )
