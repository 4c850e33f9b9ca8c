"""A game to play from Python, with no server."""

from collections.abc import Iterable
from copy import deepcopy
from random import Random
from typing import Any, Self

from rentier.rules import engine
from rentier.rules.assembly import new_state
from rentier.rules.chance import Chance, Generator, PlainChance, RandomChance
from rentier.rules.commands import Command
from rentier.rules.defaults import default_command
from rentier.rules.edition import Edition
from rentier.rules.edition_file import load_edition
from rentier.rules.events import BidPlaced, Event, Passed
from rentier.rules.integers import plain
from rentier.rules.legal import Actions, legal_actions
from rentier.rules.options import Options
from rentier.rules.position import Position
from rentier.rules.presets import options_of
from rentier.rules.refusals import Code, Refusal, SetupError
from rentier.rules.state import State


class Game(Position):
    """A game that has thrown for the start and waits for its first roll.

    Wherever a method takes a player, give a name or a seat number. Luck comes from `chance`, or else from `seed`.
    """

    __slots__ = ("_chance", "_generators", "_history", "_seed")

    def __init__(
        self,
        players: Iterable[str],
        rules: str | Options = "classic",
        *,
        edition: Edition | str | None = None,
        seed: int | str | None = None,
        chance: Chance | None = None,
    ) -> None:
        if isinstance(players, str):
            raise SetupError(f"The players must be a list of names, not the one text {players!r}.")
        edition = edition if isinstance(edition, Edition) else load_edition(edition or "classic")
        options = options_of(rules, edition)
        self._set_up(new_state(list(map(str, players)), edition, options), seed, chance)
        self._history += engine.start(self._state, self._chance)

    def _set_up(self, state: State, seed: int | str | None, chance: Chance | None) -> None:
        super().__init__(state)
        self._chance = PlainChance(chance) if chance else RandomChance(seed)
        self._seed = seed
        self._generators: dict[int, Generator] = {}
        self._history: list[Event] = []

    def __copy__(self) -> Self:
        """A shallow copy would play on the original's board."""
        return deepcopy(self)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """Shares the edition, the rules and the past events, which never change."""
        twin = memo[id(self)] = type(self).__new__(type(self))
        Position.__init__(twin, self._state.copy())
        memo.update(zip(map(id, self._players), twin._players, strict=True))
        memo |= {id(self._state): twin._state, id(self._players): twin._players, id(self._history): self._history[:]}
        attributes: Any = self.__getstate__()  # a subclass may have more
        for name, value in ((attributes[0] or {}) | attributes[1]).items():
            setattr(twin, name, deepcopy(value, memo))
        return twin

    def __repr__(self) -> str:
        return f"<Game in round {self.round}: {self.as_dict()['waiting']}>"

    @property
    def history(self) -> tuple[Event, ...]:
        """Every event so far, sealed bids included."""
        return tuple(self._history)

    def play(self, player: str | int, command: Command) -> list[Event]:
        """Plays the command and returns what happened, or raises a `Refusal` and changes nothing."""
        events = engine.decide(self._state, self._seat(player), command, self._chance)
        self._history += events
        return events

    def refusal(self, player: str | int, command: Command) -> Refusal | None:
        """Why `play` would refuse the command, if it would."""
        return engine.check(self._state, self._seat(player), command)

    def legal_actions(self, player: str | int) -> Actions:
        return legal_actions(self._state, self._seat(player))

    def default(self) -> Command:
        """What is played for an awaited player who does not answer."""
        return default_command(self._state)

    def copy(self, *, seed: int | str | None = None, chance: Chance | None = None) -> "Game":
        """What the whole table knows, to play on with fresh luck. A running sealed auction starts again."""
        twin = game_from(self._state.known_to(None), seed, chance)
        twin._history = history = self._history[:]
        if self._state.auction and (terms := self._state.auction.terms).sealed:
            opened = history.index(terms) if terms in history else 0  # a sampled game may start after the opening
            history[opened:] = [event for event in history[opened:] if not isinstance(event, BidPlaced | Passed)]
        return twin

    def _seat(self, player: str | int) -> int:
        if isinstance(seat := plain(player), int):
            return seat
        for candidate in self.players:
            if candidate.name == player:
                return candidate.seat
        raise Refusal(Code.NO_SUCH_PLAYER, f"Nobody here is called {player!r}.")

    def _random_of(self, seat: int) -> Random:
        """The randomness of the bot in this seat. It follows from the game's seed, and is unrelated to the dice."""
        if seat not in self._generators:
            self._generators[seat] = Generator(None if self._seed is None else f"{self._seed}/{seat}")
        return self._generators[seat]


def game_from(state: State, seed: int | str | None, chance: Chance | None = None) -> Game:
    """A game that goes on from this state, which it takes over. Its history starts here."""
    game = Game.__new__(Game)
    game._set_up(state, seed, chance)
    return game
