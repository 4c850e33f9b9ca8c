"""A tournament's entrants, rounds and results, from which pairings and standings are worked out."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Status = Literal["in", "waiting", "eliminated", "withdrawn", "disqualified"]


@dataclass(slots=True)
class Entrant:
    lot: int
    club: str
    seed: float | None
    rating: tuple[float, float] | None
    # The rounds that had begun when they entered.
    late_by: int
    presence: Status
    # The first round after the last cut that they passed.
    cut_round: int = 0


class TableResult(NamedTuple):
    """`ranking` and `worth` leave out the absent."""

    ranking: tuple[int, ...]
    worth: tuple[int, ...]
    absent: tuple[int, ...]
    void: bool


@dataclass(slots=True)
class Table:
    seats: tuple[int, ...]
    # By rotation.
    games: dict[int, TableResult] = field(default_factory=dict)


class Sums(NamedTuple):
    """What one round gave, by entrant. It ends at the last who had entered when it was worked out."""

    points: list[int]
    wins: list[int]
    games: list[int]
    worth: list[int]
    best_worth: list[int]


@dataclass(slots=True)
class SeatedRound:
    stage: int
    tables: list[Table] = field(default_factory=list)
    byes: list[int] = field(default_factory=list)
    # At tables and with byes.
    players: int = 0
    # Kept until the round changes, so that reading the standings during play adds up only the round in play.
    sums: Sums | None = None

    def entrants(self) -> list[int]:
        return [each for table in self.tables for each in table.seats] + self.byes


def game_of(seats: Sequence[int], ranking: Sequence[int], worth: Sequence[int], absent: Sequence[int]) -> TableResult:
    """A ranking may name the absent or leave them out."""
    if not set(absent).issubset(seats):
        raise ValueError(f"The absent {tuple(absent)} are not all of the table {tuple(seats)}.")
    if ranking and sorted([*ranking, *set(absent).difference(ranking)]) != sorted(seats):
        raise ValueError(f"The ranking {tuple(ranking)} is not of the table {tuple(seats)}.")
    if worth and len(worth) != len(ranking):
        raise ValueError(f"The ranking {tuple(ranking)} needs one worth for each place, not {tuple(worth)}.")
    void = not ranking
    if absent:
        worth = [amount for each, amount in zip(ranking, worth, strict=False) if each not in absent]
        ranking = [each for each in ranking if each not in absent]
    return TableResult(tuple(ranking), tuple(worth), tuple(absent), void)
