"""One instance of a bot, on a thread of its own, so that a slow answer holds up no other game."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from queue import SimpleQueue
from random import Random
from threading import Thread

from rentier.bots import Bot, View
from rentier.bots.roster import describe, overridden
from rentier.bots.table import loggable
from rentier.rules import Bid, Command, Pass
from rentier.rules.commands import VERBS
from rentier.rules.engine import check
from rentier.rules.state import State
from rentier.v1.game_pb2 import CAUSE_BOT_ERROR, CAUSE_ILLEGAL_ANSWER, Lapse


@dataclass(frozen=True)
class BotMade:
    """The first thing that a bot's thread delivers. The bot is asked only through these `methods`."""

    game_id: str
    methods: list[str]


@dataclass(frozen=True)
class BotAnswer:
    """A legal command, or None for the default.

    `failure` says why the bot's own answer is not used, and `lapse` is what the public log is told of that.
    """

    game_id: str
    command: Command | None = None
    failure: str = ""
    lapse: Lapse | None = None


class BotThread:
    def __init__(
        self, kind: type[Bot], game_id: str, seat: int, deliver: Callable[[BotMade | BotAnswer], None]
    ) -> None:
        self._kind, self._game_id, self._seat, self._deliver = kind, game_id, seat, deliver
        self._questions: SimpleQueue[tuple[str, State] | None] = SimpleQueue()
        self._random = Random()
        self._bot: Bot | None = None
        # A daemon, so that a call that never returns does not keep the program alive.
        Thread(target=self._run, name=f"rentier-bot-{game_id}", daemon=True).start()

    def ask(self, method: str, state: State) -> None:
        self._questions.put((method, state))

    def stop(self) -> None:
        self._questions.put(None)

    def _run(self) -> None:
        methods = overridden(self._kind)
        with suppress(BaseException):  # it is made again for each question, and the failure is reported then
            self._bot = self._kind()
            methods = overridden(self._bot)
        self._deliver(BotMade(self._game_id, methods))
        for method, state in iter(self._questions.get, None):
            try:
                answer = self._answer(method, state)
            except BaseException as error:
                failure = f"{method} raised {describe(error)}"
                # An error's own message may hold anything, such as a path or a key, so it stays on this machine.
                lapse = Lapse(cause=CAUSE_BOT_ERROR, detail=failure.partition(": ")[0])
                answer = BotAnswer(self._game_id, failure=failure, lapse=lapse)
            self._deliver(answer)

    def _answer(self, method: str, state: State) -> BotAnswer:
        if self._bot is None:
            self._bot = self._kind()
        command = getattr(self._bot, method)(View(state.copy(), self._seat, lambda: self._random))
        if command is None:
            return BotAnswer(self._game_id)
        if refusal := check(state, self._seat, command):
            verb = VERBS.get(type(command), "an answer")
            return self._refused(f"{method} gave {verb}, which is refused: {refusal}")
        if state.auction and not isinstance(command, Bid | Pass):
            return self._refused(f"{method} must give a bid or a pass")
        return BotAnswer(self._game_id, command)

    def _refused(self, failure: str) -> BotAnswer:
        return BotAnswer(
            self._game_id, failure=failure, lapse=Lapse(cause=CAUSE_ILLEGAL_ANSWER, detail=loggable(failure))
        )
