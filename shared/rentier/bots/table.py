"""Asks the bots of one game for their moves, in an order that never varies, and covers for their failures."""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, field
from functools import partial
from types import TracebackType
from typing import Final, Literal

from mypy_extensions import mypyc_attr

from rentier.bots.bot import Bot
from rentier.bots.roster import HOUSE_BOTS, describe, overridden
from rentier.bots.view import LazyRandom, View
from rentier.rules.auction import as_answer, running
from rentier.rules.commands import HOST, VERBS, Answer, Bid, Claim, CloseAuction, Command, Pass
from rentier.rules.defaults import default_command
from rentier.rules.engine import between_turns, check
from rentier.rules.events import ClaimArose
from rentier.rules.state import State

COMMANDS_PER_TURN: Final = 200
_DETAIL_CHARS = 200

Cause = Literal["absent", "bot_error", "illegal_answer", "command_limit"]
_Method = Callable[[View], Command | None]


@mypyc_attr(native_class=False)
@dataclass(frozen=True, slots=True)
class Lapse:
    """Why a seat's own answer was not played."""

    seat: int
    cause: Cause
    detail: str = ""
    decision: str = ""
    error: BaseException | None = field(default=None, compare=False)  # what the bot raised, or the rules' refusal

    @property
    def unprompted(self) -> bool:
        """Whether it was asked about a claim, or between turns, so that no move is played for it."""
        return self.decision in ("claim", "between_turns")


class _Seat:
    """A bot, and the decisions that it overrides."""

    __slots__ = ("asked", "luck", "methods", "turn", "view")

    def __init__(self, state: State, seat: int, kind: type[Bot], seed: str) -> None:
        self.methods = _methods_of(kind)
        self.luck = LazyRandom(f"{seed}/{seat}")
        # A registered bot sees a fresh copy each time, so not even a private attribute leads it to the real state.
        self.view = View(state, seat, self.luck) if kind in HOUSE_BOTS.values() else None
        self.turn = self.asked = 0


def _methods_of(kind: type[Bot]) -> dict[str, _Method]:
    try:
        bot = kind()
        return {name.removeprefix("on_"): getattr(bot, name) for name in overridden(bot)}
    except (Exception, SystemExit) as error:
        return {name.removeprefix("on_"): partial(_fail, error, error.__traceback__) for name in overridden(kind)}


def _fail(error: BaseException, origin: TracebackType | None, view: View) -> None:
    raise error.with_traceback(origin)


class BotTable:
    """`kinds` has each seat's bot, or None for a player who is not here."""

    def __init__(self, state: State, kinds: Sequence[type[Bot] | None], seed: str) -> None:
        self._state = state
        self._seats = [_Seat(state, seat, kind, seed) if kind else None for seat, kind in enumerate(kinds)]
        eager = [number for number, seat in enumerate(self._seats) if seat and "between_turns" in seat.methods]
        self._eager = eager if state.options.off_turn else []
        self._unpolled: list[int] = []
        self._polled_turn = 0
        self._let_go: dict[int, ClaimArose] = {}  # by owner: the newest claim that they have been asked about
        self.lapses: list[Lapse] = []

    def next_move(self) -> tuple[int, Command]:
        """A move that the rules allow now. For an auction, it is the host's close with every bidder's answers.

        Call it once for each move that is played. It adds any failures to `lapses`.
        """
        state = self._state
        if state.waiting == "auction":
            return HOST, self.run_auction()
        if (self._eager or state.claims) and (move := self.move_off_turn()):
            return move
        command = self._ask(state, state.actor, state.waiting)
        return state.actor, default_command(state) if command is None else command

    def move_off_turn(self) -> tuple[int, Command] | None:
        """What a bot wants to do unprompted, if anything: claim a rent, or act before a rival's throw."""
        state = self._state
        if state.claims and state.is_at_ease and (move := self._claim()):
            return move
        if not between_turns(state):
            return None
        if self._polled_turn != state.turns:
            self._polled_turn = state.turns
            self._unpolled = [seat for seat in state.seats_from(state.turn)[1:] if seat in self._eager]
        while self._unpolled:
            seat = self._unpolled[0]
            if command := self._ask(state, seat, "between_turns"):
                return seat, command
            del self._unpolled[0]
        return None

    def _claim(self) -> tuple[int, Command] | None:
        state = self._state
        for owner, newest in {claim.owner: claim for claim in state.claims}.items():
            if (seat := self._seats[owner]) and self._let_go.get(owner) is not newest:
                self._let_go[owner] = newest
                command = self._ask(state, owner, "claim") if "claim" in seat.methods else Claim()
                if isinstance(command, Claim):
                    return owner, command
        return None

    def run_auction(self, so_far: Sequence[Answer] = (), others: Container[int] = ()) -> CloseAuction:
        """The answers that follow those `so_far`, until the auction waits for nobody, or only for `others`."""
        trial = self._state.copy()
        # Sealed answers go to a second copy, which no bot is shown.
        bidding = running(trial).copy() if running(trial).terms.sealed else running(trial)
        for answer in so_far:
            bidding.take(answer)
        answers = []
        seats = [seat for seat in bidding.bidders if seat not in others]
        while any(map(bidding.allowed, seats)):
            for seat in seats:
                if bidding.allowed(seat):
                    command = self._ask(trial, seat, "auction")
                    if command is not None and not isinstance(command, Bid | Pass):
                        self._lapse(seat, "auction", "illegal_answer", "A bot answers an auction with a bid or a pass.")
                    answers.append(as_answer(seat, command if isinstance(command, Bid) else Pass()))
                    bidding.take(answers[-1])
        return CloseAuction(tuple(answers))

    def _ask(self, state: State, number: int, decision: str) -> Command | None:
        """The bot's legal command, or None for the default."""
        if (seat := self._seats[number]) is None:
            return self._lapse(number, decision, "absent")
        if (method := seat.methods.get(decision)) is None:
            return None
        if seat.turn != state.turns:
            seat.turn, seat.asked = state.turns, 0
        if seat.asked >= COMMANDS_PER_TURN:
            return self._lapse(number, decision, "command_limit", f"A seat has {COMMANDS_PER_TURN} commands in a turn.")
        seat.asked += 1
        view = seat.view if state is self._state else None
        try:
            command = method(View(state.copy(), number, seat.luck) if view is None else view)
            # A value that a bot has made up can break even the check, and that too is the bot's failure.
            refusal = None if command is None else check(state, number, command)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            return self._lapse(number, decision, "bot_error", describe(error), error)
        if command is not None and refusal:
            verb = VERBS.get(type(command))
            detail = f"{verb}: {refusal}" if verb else str(refusal)
            return self._lapse(number, decision, "illegal_answer", detail, refusal)
        return command

    def _lapse(
        self, seat: int, decision: str, cause: Cause, detail: str = "", error: BaseException | None = None
    ) -> Command | None:
        self.lapses.append(Lapse(seat, cause, loggable(detail), decision, error))
        return None


def loggable(detail: str) -> str:
    return detail[:_DETAIL_CHARS].encode(errors="replace").decode()
