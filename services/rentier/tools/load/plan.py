"""The size, rate and length of a load run."""

import math
from dataclasses import dataclass
from typing import Self

from rentier.errors import InputError

_USUAL_CONNECTIONS = 200


@dataclass(frozen=True)
class Shape:
    """A *table* holds one game after another, among the same players. Each player is one connection."""

    games: int
    seats: int
    connections: int
    max_rounds: int
    staggered: bool = True

    @classmethod
    def of(cls, games: int, seats: int, connections: int | None, max_rounds: int) -> Self:
        connections = connections or min(games * seats, _USUAL_CONNECTIONS)
        if not seats <= connections <= games * seats:
            raise InputError(f"--connections must be from {seats}, one game's seats, to {games * seats:,}, all seats.")
        return cls(games, seats, connections, max_rounds)

    def players_at(self, table: int) -> list[int]:
        """The first makes the table's games. A server limits each maker, so all take their share."""
        lap = table * self.seats // math.lcm(self.seats, self.connections)
        return [(table * self.seats + (seat + lap) % self.seats) % self.connections for seat in range(self.seats)]

    def first_rounds_at(self, table: int) -> int:
        """The first games are cut to different lengths, or all would end and be replaced together."""
        return math.ceil(self.max_rounds * (table + 1) / self.games) if self.staggered else self.max_rounds


@dataclass(frozen=True)
class LoadPlan:
    shape: Shape
    rate: int | None
    seconds: float
    warm_up_s: float
    verify: bool
    patience_s: float
    orders: bool = False
