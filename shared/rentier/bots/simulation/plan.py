"""What a simulation plays: who sits where in each game, and with which dice."""

import sys
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from random import Random

from rentier.bots.bot import Bot
from rentier.bots.roster import Listing, find_bot, load_roster
from rentier.rules.assembly import new_state
from rentier.rules.edition import Edition
from rentier.rules.options import Options
from rentier.rules.state import State


@dataclass(frozen=True)
class SimulationPlan:
    """It names the bots, so that it can be sent to another process.

    Games are numbered from 1. A *rotation* is as many games as there are seats, in which each bot has each seat once.
    """

    bots: tuple[str, ...]
    registrations: tuple[str, ...]
    edition: Edition
    options: Options
    seed: int
    rotate: bool = True
    same_dice: bool = False  # whether the games of a rotation have the same dice

    @property
    def listings(self) -> list[Listing]:
        return _listings(self.bots, self.registrations)

    def check(self) -> None:
        """Raises `InputError` for a bot that does not load, and `SetupError` for a table that cannot be played."""
        _listings(self.bots, self.registrations)
        self.new_state()

    def new_state(self) -> State:
        return new_state([f"seat {seat}" for seat in range(len(self.bots))], self.edition, self.options)

    def seating(self, number: int) -> list[int]:
        """For each seat, an index into `bots`. Each rotation has a new order, since it matters who follows whom."""
        order = list(range(len(self.bots)))
        if not self.rotate:
            return order
        rotation, step = divmod(number - 1, len(order))
        luck = Random(f"{self.seed}/seats/{rotation}")
        order.sort(key=lambda _: luck.random())  # unlike `shuffle`, this is the same in every version of Python
        return order[step:] + order[:step]

    @property
    def games_per_dice(self) -> int:
        return len(self.bots) if self.same_dice else 1

    def dice_number(self, number: int) -> int:
        return (number - 1) // self.games_per_dice + 1

    def dice_secret(self, number: int) -> bytes:
        return sha256(f"{self.seed}/dice/{self.dice_number(number)}".encode()).digest()


def kinds_called(bots: tuple[str, ...], registrations: tuple[str, ...]) -> list[type[Bot]]:
    return [listing.kind for listing in _listings(bots, registrations)]


@cache
def _listings(bots: tuple[str, ...], registrations: tuple[str, ...]) -> list[Listing]:
    return [find_bot(_roster(registrations), name) for name in bots]


@cache
def _roster(registrations: tuple[str, ...]) -> dict[str, Listing]:
    with redirect_stdout(sys.stderr):  # standard output is kept for the results
        return load_roster(registrations)
