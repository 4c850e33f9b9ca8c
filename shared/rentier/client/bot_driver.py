"""Decides when to ask the bot at one seat, and what to send for it."""

import logging
from collections import Counter
from collections.abc import Collection

from rentier.client.bot_thread import BotAnswer, BotMade, BotThread
from rentier.client.orders import Order, orders_for_a_bot, orders_message
from rentier.client.results import Result
from rentier.client.seat import PlayerSeat, Question
from rentier.rules import Claim, Command
from rentier.rules.defaults import default_command
from rentier.rules.engine import between_turns
from rentier.v1.play_pb2 import Outcome

_WARNINGS_PER_GAME = 5
_logger = logging.getLogger(__package__)


class BotDriver:
    def __init__(self, seat: PlayerSeat, bot_thread: BotThread, orders: Collection[Order] | None) -> None:
        self.seat, self.bot_thread, self._own_orders = seat, bot_thread, orders
        self._methods: list[str] | None = None  # until the bot is made
        self._asked: tuple[Question | None, Command | None] | None = None  # with the default, while the bot thinks
        self._polled_turn = self._done_with_turn = 0
        self._failures: Counter[str] = Counter()
        self._timeouts = 0
        self._warnings: set[str] = set()

    def advance(self) -> None:
        """Does whatever the game now calls for."""
        seat, state = self.seat, self.seat.mirror.state
        if self._methods is None or self._asked or not seat.is_settled:
            return
        if seat.timeouts > self._timeouts:
            self._timeouts = seat.timeouts
            self._warn("the time for a decision ran out")
            seat.come_back()
        if seat.renew_orders():
            return
        if seat.take_new_claim():
            self._ask_about_claims()
        elif question := seat.question:
            self._ask(question)
        elif self._may_act_off_turn():
            self._asked, self._polled_turn = (None, None), state.turns
            self.bot_thread.ask("on_between_turns", seat.state())

    def take_from_the_bot(self, message: BotMade | BotAnswer) -> None:
        if isinstance(message, BotAnswer):
            self._take_answer(message)
            return
        self._methods = message.methods
        if self._own_orders is not None:
            self.seat.orders = orders_message(orders_for_a_bot(message.methods, self._own_orders, self.seat.opening))

    def _take_answer(self, answer: BotAnswer) -> None:
        (question, default), self._asked = self._asked or (None, None), None
        if answer.failure:
            self._failures[answer.failure] += 1
            self._warn(answer.failure)
        if command := answer.command or default:
            self.seat.act(command, question, answer.lapse)
        else:
            if answer.lapse:
                self.seat.report(answer.lapse)
            self._done_with_turn = self._polled_turn

    def take_outcome(self, outcome: Outcome) -> None:
        """The command was legal when it was chosen. So after a refusal the game has moved, and will ask anew."""
        was_a_command = not self.seat.is_giving_orders
        self.seat.take_outcome(outcome)
        if outcome.refusal_code and was_a_command:
            self._done_with_turn = self._polled_turn

    def result(self) -> Result:
        return self.seat.result(self._failures.most_common())

    def _ask(self, question: Question) -> None:
        state = self.seat.mirror.state
        method, default = f"on_{state.waiting}", default_command(state)
        if self._has(method):
            self._asked = question, default
            self.bot_thread.ask(method, self.seat.state())
        else:
            self.seat.act(default, question)

    def _has(self, method: str) -> bool:
        return method in (self._methods or ())

    def _ask_about_claims(self) -> None:
        if self._has("on_claim"):
            self._asked = None, None
            self.bot_thread.ask("on_claim", self.seat.state())
        else:
            self.seat.act(Claim(), None)

    def _may_act_off_turn(self) -> bool:
        state, me = self.seat.mirror.state, self.seat.number
        is_open = between_turns(state) and state.turn != me and not state.players[me].out
        return is_open and self._done_with_turn != state.turns and self._has("on_between_turns")

    def _warn(self, clause: str) -> None:
        if clause not in self._warnings and len(self._warnings) < _WARNINGS_PER_GAME:
            self._warnings.add(clause)
            _logger.warning("Game %s: %s. The default is played.", self.seat.game_id, clause.removesuffix("."))
