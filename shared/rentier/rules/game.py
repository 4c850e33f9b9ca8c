"""A game to play from Python, with no server."""

from collections.abc import Iterable

from rentier.rules import engine
from rentier.rules.assembly import new_state
from rentier.rules.bidding import Bidding
from rentier.rules.chance import Chance, PlainChance, RandomChance
from rentier.rules.commands import Command
from rentier.rules.defaults import default_command
from rentier.rules.edition import Edition
from rentier.rules.edition_file import load_edition
from rentier.rules.events import BidPlaced, Event, Passed
from rentier.rules.legal import Actions, legal_actions
from rentier.rules.options import Options
from rentier.rules.position import Position
from rentier.rules.presets import preset
from rentier.rules.refusals import Code, Refusal, SetupError


class Game(Position):
    """A game that has thrown for the start and waits for its first roll.

    Wherever a method takes a player, give a name or a seat number. Luck comes from `chance`, or else from `seed`.
    """

    __slots__ = ("_chance", "_history")

    def __init__(
        self,
        players: Iterable[str],
        rules: str | Options = "classic",
        *,
        edition: Edition | str | None = None,
        seed: int | None = None,
        chance: Chance | None = None,
    ) -> None:
        if isinstance(players, str):
            raise SetupError(f"The players must be a list of names, not the one text {players!r}.")
        edition = edition if isinstance(edition, Edition) else load_edition(edition or "classic")
        options = preset(rules, edition) if isinstance(rules, str) else rules
        super().__init__(new_state(list(map(str, players)), edition, options))
        self._chance = PlainChance(chance) if chance else RandomChance(seed)
        self._history = engine.start(self._state, self._chance)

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

    def copy(self, *, seed: int | None = None, chance: Chance | None = None) -> "Game":
        """What the whole table knows, to play on with fresh luck. A running sealed auction starts again."""
        state, history = self._state.copy(), self._history[:]
        if state.auction and (terms := state.auction.terms).sealed:
            state.auction, opened = Bidding(terms), history.index(terms)
            history[opened:] = [event for event in history[opened:] if not isinstance(event, BidPlaced | Passed)]
        twin = Game.__new__(Game)
        Position.__init__(twin, state)
        twin._chance, twin._history = PlainChance(chance) if chance else RandomChance(seed), history
        return twin

    def _seat(self, player: str | int) -> int:
        if isinstance(player, int):
            return player
        for candidate in self.players:
            if candidate.name == player:
                return candidate.seat
        raise Refusal(Code.NO_SUCH_PLAYER, f"Nobody here is called {player!r}.")
