"""What each player is told, and in which words."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rentier.story import counted, lapse_in_words, listed, ordinal
from rentier.v1.game_pb2 import GameRecord, Lapse
from rentier.v1.tournament_pb2 import Placed, TableSeated

# Orders the notices of one millisecond.
KINDS = ("round_paired", "default_played", "game_over", "result")


class Message(NamedTuple):
    name: str
    kind: str
    text: str


def of_seating(seated: TableSeated) -> Iterator[Message]:
    names, table = [seat.name for seat in seated.seats], seated.table
    for name in names:
        rivals = listed([other for other in names if other != name])
        yield Message(name, "round_paired", f"In round {table.round} you sit at table {table.table} with {rivals}.")


def of_lapse(lapse: Lapse, seq: int, names: Sequence[str]) -> Message:
    name = names[lapse.seat]
    return Message(name, "default_played", f"{lapse_in_words(name, lapse)}, first at record {seq}.")


def of_closing(record: GameRecord, names: Sequence[str]) -> Iterator[Message]:
    if reason := record.closing.halt_reason:
        yield from (Message(name, "game_over", f"Your game was halted, and has no result: {reason}") for name in names)
        return
    ended = record.events[-1].game_ended
    for place, (seat, worth) in enumerate(zip(ended.ranking, ended.worth, strict=True), start=1):
        yield Message(names[seat], "game_over", f"You came {ordinal(place)} of {len(names)}, worth {worth}.")


def of_placing(placed: Placed, name: str) -> Message:
    score = f"{counted(placed.points, 'point')} and {counted(placed.wins, 'win')}"
    return Message(name, "result", f"You finished the tournament {ordinal(placed.rank)}, with {score}.")
