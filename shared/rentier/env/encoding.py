"""Turns a seat's view into arrays, and an action's number into a command."""

from functools import lru_cache, partial
from operator import index
from pathlib import Path
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from rentier.bots.view import View
from rentier.domain.editions.finding import find_edition
from rentier.env.actions import ActionSet
from rentier.env.observation import Observer
from rentier.rules.assembly import new_state
from rentier.rules.commands import Command
from rentier.rules.edition import Edition
from rentier.rules.options import Options
from rentier.rules.state import State

Observation = NDArray[np.float32]
Mask = NDArray[np.int8]


class Encoding:
    """The observations and actions of an edition, under any rules, for a table of at most so many players.

    `actions` has each action's name, and `fields` has the slice of each field of an observation.
    """

    def __init__(self, edition: Edition | str | Path = "classic", players: int = 4, *, offers: bool = True) -> None:
        self.edition = edition if isinstance(edition, Edition) else find_edition(edition).edition
        self.players, self.offers = index(players), offers
        self._observer, self._actions = _parts(self.edition, self.players, offers)
        self.actions = tuple(self._actions.names)
        self.fields = dict(self._observer.fields)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Encoding, offers=self.offers), (self.edition, self.players)

    def observation_space(self) -> spaces.Box[Any]:
        return spaces.Box(0.0, np.array(self._observer.highs, np.float32))

    def observation(self, view: View) -> Observation:
        return np.frombuffer(self._observer.observe(self._state_of(view), view.me.seat), np.float32)

    def mask(self, view: View) -> Mask:
        """A 1 for each action that the seat may take now."""
        return self.mask_of(self.legal(view))

    def command(self, view: View, action: SupportsIndex) -> Command:
        """Raises `ValueError` unless the action is in the mask."""
        return self.command_among(view, action, self.legal(view))

    def action(self, view: View, command: Command) -> int | None:
        """The action in the mask that plays the command, or else the nearest that differs only in its cash."""
        return self.action_among(view, command, self.legal(view))

    def legal(self, view: View) -> int:
        """The mask as an integer with a bit for each action, to be kept until the game moves on."""
        return self._actions.legal(self._state_of(view), view.me.seat)

    def mask_of(self, legal: int) -> Mask:
        count = len(self.actions)
        packed = np.frombuffer(legal.to_bytes(count // 8 + 1, "little"), np.uint8)
        return np.unpackbits(packed, count=count, bitorder="little").view(np.int8)

    def command_among(self, view: View, action: SupportsIndex, legal: int) -> Command:
        if not legal >> (number := self.number(action)) & 1:
            raise ValueError(f"Action {number} ({self.actions[number]}) is not in the mask of this {view.waiting}.")
        return self._actions.command(view._state, view.me.seat, number)

    def action_among(self, view: View, command: Command, legal: int) -> int | None:
        return self._actions.nearest(view._state, view.me.seat, command, legal)

    def number(self, action: SupportsIndex) -> int:
        try:
            number = index(action)
        except TypeError:
            raise TypeError(f"An action must be a whole number, not {action!r}.") from None
        if not 0 <= number < len(self.actions):
            raise ValueError(f"There is no action {number}; they are numbered from 0 to {len(self.actions) - 1}.")
        return number

    def _state_of(self, view: View) -> State:
        state = view._state
        if len(state.players) > self.players:
            raise ValueError(f"This game has {len(state.players)} players, and the encoding is for {self.players}.")
        if state.edition is not self.edition and state.edition != self.edition:
            raise ValueError(f"This is a game of {state.edition.name}, and the encoding is for {self.edition.name}.")
        return state


@lru_cache(maxsize=16)
def _parts(edition: Edition, players: int, offers: bool) -> tuple[Observer, ActionSet]:
    options = Options(start_cash=edition.start_cash, salary=edition.salary, jail_fine=edition.jail_fine)
    blank = new_state([str(seat) for seat in range(players)], edition, options)
    return Observer(blank, players), ActionSet(blank, players, offers)
