"""The clocks of one game: whose decisions are open, and how much time each player has left."""

from collections.abc import Collection, Iterable

from rentier.rules import commands as c
from rentier.rules.events import Event, FellShort, TurnBegan
from rentier.rules.state import State
from rentier.v1.game_pb2 import Clock

TIMEOUTS_UNTIL_AWAY = 3
# After an outage everybody has at least this long, to connect again.
GRACE_MS = 5000

_ANSWERS = (c.Roll, c.Buy, c.Decline, c.Accept, c.Reject, c.Keep, c.End)
_ALSO_ANSWERS: dict[str, tuple[type[c.Command], ...]] = {"offer": (*_ANSWERS, c.Offer), "buy": (*_ANSWERS, c.Play)}
# An offer or an auction can come between these and their answer. Their time then stands still.
_INTERRUPTIBLE = ("roll", "buy", "debt", "end")


class OpenDecision:
    __slots__ = ("free_ms", "id", "kind", "missed_ms", "ordered", "since_ms")

    def __init__(self, id_: int, kind: str, free_ms: int) -> None:
        self.id, self.kind = id_, kind
        self.free_ms = free_ms  # what is left before the time bank is drawn on, as of `since_ms`
        self.since_ms = 0
        self.missed_ms = 0  # its deadline, once that has passed
        # What the seat's standing orders are about to play. No time runs meanwhile.
        self.ordered: c.Command | None = None


class Clocks:
    def __init__(self, terms: Clock, seats: int, outside: Collection[int]) -> None:
        self._decision_ms, self._outside = terms.decision_ms, outside
        self.banks = [terms.bank_ms if seat in outside else 0 for seat in range(seats)]
        self.running: dict[int, OpenDecision] = {}
        self.unseen = set(outside)
        self.no_show_ms = 0
        # While an auction has a fixed length (C12), this is every bidder's time, and no time bank is drawn on.
        self.countdown: OpenDecision | None = None
        self._open: dict[tuple[int, str], OpenDecision] = {}
        self._timeouts = [0] * seats  # in a row

    def is_away(self, seat: int) -> bool:
        return self._timeouts[seat] >= TIMEOUTS_UNTIL_AWAY

    @property
    def away(self) -> list[int]:
        return [seat for seat in self._outside if self._timeouts[seat] >= TIMEOUTS_UNTIL_AWAY]

    def is_open(self, seat: int, prompt_id: int) -> bool:
        """Whether this is the seat's running decision, or while none runs, one that has been interrupted."""
        if seat in self.running:
            return self.running[seat].id == prompt_id
        return any(decision.id == prompt_id for (whose, _), decision in self._open.items() if whose == seat)

    def deadline_ms(self, seat: int) -> int:
        if seat in self.unseen:
            return self.no_show_ms
        decision = self.countdown or self.running[seat]
        return decision.since_ms + decision.free_ms + (0 if self.countdown else self.banks[seat])

    def start_countdown(self, span_ms: int, now_ms: int) -> None:
        self.countdown = OpenDecision(0, "auction", span_ms)
        self.countdown.since_ms = now_ms

    def set_deadline(self, seat: int, deadline_ms: int) -> None:
        if seat in self.running and seat not in self.unseen:
            self.running[seat].free_ms += deadline_ms - self.deadline_ms(seat)

    def charge(self, until_ms: int, now_ms: int) -> None:
        """Brings the running clocks up to now. The time after `until_ms` is not charged."""
        if countdown := self.countdown:
            countdown.free_ms = max(0, countdown.free_ms - max(0, until_ms - countdown.since_ms))
            countdown.since_ms = max(now_ms, countdown.since_ms)
            return
        for seat, decision in self.running.items():
            if (spent := until_ms - decision.since_ms) > 0 and not decision.ordered and seat not in self.unseen:
                if spent > decision.free_ms:
                    self.banks[seat] = max(0, self.banks[seat] - spent + decision.free_ms)
                decision.free_ms = max(0, decision.free_ms - spent)
            decision.since_ms = max(now_ms, decision.since_ms)

    def follow(self, state: State, seat: int, command: c.Command, events: Iterable[Event]) -> None:
        """Closes the decisions that a move has ended. `await_players` must come next."""
        asked = self.running.get(seat)
        if asked and isinstance(command, _answers_to(asked.kind, state)):
            del self._open[seat, asked.kind]
        for event in events:
            if type(event) is TurnBegan:
                self._open.clear()
            elif type(event) is FellShort:
                self._open.pop((event.debtor, "debt"), None)
        if not self._open:
            return
        closed = isinstance(command, c.CloseAuction)
        for whose, kind in list(self._open):
            awaited = kind == state.waiting and (whose == state.actor or (kind == "auction" and not closed))
            if not awaited and kind not in _INTERRUPTIBLE:
                del self._open[whose, kind]

    def await_players(self, seats: Iterable[int], kind: str, new_id: int, now_ms: int) -> None:
        self.running = {}
        for seat in seats:
            if seat in self._outside:
                decision = self._open.setdefault((seat, kind), OpenDecision(new_id, kind, self._decision_ms))
                decision.since_ms, self.running[seat] = now_ms, decision

    def start_afresh(self) -> None:
        """A new bid is a new question to every bidder."""
        for decision in self.running.values():
            decision.free_ms = self._decision_ms

    def allow_for(self, wait_ms: int) -> None:
        """The table is about to keep the awaited player from answering."""
        for decision in self.running.values():
            decision.free_ms += wait_ms

    def note_timeout(self, seat: int) -> None:
        self._timeouts[seat] += 1

    def note_forfeit(self, seat: int) -> None:
        self.unseen.discard(seat)
        self._timeouts[seat] = TIMEOUTS_UNTIL_AWAY

    def note_own_move(self, seat: int) -> None:
        self._timeouts[seat] = 0

    def note_arrival(self, seat: int) -> None:
        self.unseen.discard(seat)
        if self.is_away(seat):
            self._timeouts[seat] = 0

    def note_outage(self, span_ms: int, now_ms: int) -> None:
        self.no_show_ms = max(self.no_show_ms + span_ms, now_ms + GRACE_MS)
        for seat in self.running:
            self.make_up_for(seat, 0)

    def make_up_for(self, seat: int, lost_ms: int) -> None:
        if seat in self.running:
            decision = self.countdown or self.running[seat]
            decision.free_ms = max(decision.free_ms + lost_ms, GRACE_MS)


def _answers_to(kind: str, state: State) -> tuple[type[c.Command], ...]:
    """The commands that close a decision of this kind."""
    if kind in state.rules.decisions:  # a mechanic's
        return next(kinds for waiting, kinds in state.rules.allowed.items() if waiting == kind)
    return _ALSO_ANSWERS.get(kind, _ANSWERS)
