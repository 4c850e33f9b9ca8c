"""What a bot is shown."""

from collections.abc import Callable
from random import Random
from typing import Final

from rentier.rules import buildings, engine
from rentier.rules.commands import Command
from rentier.rules.game import Game, game_from
from rentier.rules.legal import Actions, legal_actions
from rentier.rules.position import Player, Position
from rentier.rules.state import State


class LazyRandom:
    """Gives a seat's generator. That takes 2.5 kB, so it is made only for a bot that asks for it."""

    __slots__ = ("_random", "_seed")

    def __init__(self, seed: str) -> None:
        self._seed = seed
        self._random: Random | None = None

    def __call__(self) -> Random:
        self._random = self._random or Random(self._seed)
        return self._random


class View(Position):
    """The position from one seat. It is good only during the call that it is passed to."""

    __slots__ = ("_luck", "_seat", "me")

    def __init__(self, state: State, seat: int, luck: Callable[[], Random]) -> None:
        super().__init__(state)
        self._seat, self._luck = seat, luck
        self.me: Final = self._players[seat]  # not a property, because bots read it more than anything else

    @property
    def rivals(self) -> tuple[Player, ...]:
        """The other players who are still in."""
        return tuple(player for player in self._players if not player.out and player is not self.me)

    @property
    def legal(self) -> Actions:
        return legal_actions(self._state, self._seat)

    @property
    def sites(self) -> list[int]:
        """The streets where you may build now, and for which the bank has the piece. Cash is not counted."""
        return buildings.sites_now(self._state, self._seat)

    @property
    def random(self) -> Random:
        """Your own randomness, which a seed repeats. It tells nothing about the dice."""
        return self._luck()

    def allows(self, command: Command) -> bool:
        return engine.check(self._state, self._seat, command) is None

    def sample_game(self, seed: int | str | None = None) -> Game:
        """A game that goes on from here with new dice and cards. In a sealed auction, your rivals have yet to answer.

        With no seed, the luck comes from `random`, so each call gives another game and a seeded run still repeats.
        """
        return game_from(self._state.known_to(self._seat), self.random.getrandbits(64) if seed is None else seed)
