"""One game of an environment: it plays the bots' moves, and stops at each decision of an agent."""

from collections.abc import Sequence
from functools import partial
from typing import SupportsIndex

from rentier.bots import Bot, View, next_move
from rentier.bots.table import COMMANDS_PER_TURN
from rentier.env.encoding import Encoding
from rentier.rules.commands import Claim
from rentier.rules.game import Game

NO_SEAT = -1
_STAND_IN = Bot()  # it claims every rent, and otherwise plays the defaults


class Episode:
    """`bots` has each seat's bot, or None for an agent.

    `seat` is the agent who is to act, and `legal` has their actions. There is none once every agent has a place.
    """

    def __init__(self, game: Game, encoding: Encoding, bots: Sequence[Bot | None]) -> None:
        self.game, self._state, self._encoding = game, game._state, encoding
        # These follow the game, which is quicker than a `view_of` for each step. Only the encoding is shown them.
        self.views = [View(self._state, seat, partial(game._random_of, seat)) for seat in range(len(bots))]
        self._agents = {seat for seat, bot in enumerate(bots) if bot is None}
        self._bots = [_STAND_IN if bot is None else bot for bot in bots]
        self._has_bots = len(self._agents) < len(bots)
        self._turn, self._commands = 0, [0] * len(bots)
        self.seat, self.legal = NO_SEAT, 0
        self._advance()

    @property
    def players_out(self) -> int:
        return len(self._state.gone)

    def play(self, action: SupportsIndex) -> None:
        self.game.play(self.seat, self._encoding.command_among(self.views[self.seat], action, self.legal))
        self._advance()

    def play_default(self) -> None:
        self.game.play(self.seat, self.game.default())
        self._advance()

    def place(self, seat: int) -> int | None:
        """From 1. It is known once the game is over, or the player is out."""
        state = self._state
        if state.outcome:
            return state.outcome.ranking.index(seat) + 1
        return len(state.players) - state.gone.index(seat) if seat in state.gone else None

    def reward(self, place: int) -> float:
        """The rewards of a game add up to zero."""
        return 1.0 if place == 1 else -1 / (len(self.views) - 1)

    def _advance(self) -> None:
        """As at a host, a seat that has used up its commands plays the defaults, so no turn can last for ever."""
        state = self._state
        while not (state.outcome or self._agents.issubset(state.gone)):
            if self._turn != state.turns:
                self._turn, self._commands = state.turns, [0] * len(self._bots)
            if self._has_bots or state.claims or (state.auction and not state.auction.terms.sealed):
                used = zip(self._bots, self._commands, strict=True)
                seat, command = next_move([bot if n < COMMANDS_PER_TURN else _STAND_IN for bot, n in used], self.game)
            else:
                seat, command = state.auction.awaited()[0] if state.auction else state.actor, None
            self._commands[seat] += 1
            if seat in self._agents and type(command) is not Claim and self._commands[seat] <= COMMANDS_PER_TURN:
                self.seat, self.legal = seat, self._encoding.legal(self.views[seat])
                return
            self.game.play(seat, command or self.game.default())
        self.seat, self.legal = NO_SEAT, 0
