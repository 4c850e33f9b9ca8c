"""A timed game, on a clock that the test turns."""

from dataclasses import replace

from rentier.audit.game import audit_entries
from rentier.game import actions
from rentier.game.game_clock import GameClock
from rentier.game.heartbeat import Heartbeat
from rentier.game.timed_game import TimedGame
from rentier.records.mapping import from_message
from rentier.rules import Answer
from rentier.v1 import game_pb2 as g
from rentier.v1.auction_pb2 import AuctionResult
from rentier.v1.auction_service_pb2 import SubmitRequest
from tests.support.games import fixture
from tests.support.gateway import answer_to

CLOCK = {"decision_ms": 10_000, "bank_ms": 20_000, "no_show_ms": 5000, "actions_per_turn": 20}


class Desk:
    """Does for one game what the game and auction services do. A seat whose bot is None is an outside player's."""

    def __init__(
        self, bots=(None, "buyer"), rules="arena", seed=0, arrive=True, max_rounds=30, terms=None, lone=False, **clock
    ):
        plain = fixture(bots, rules, seed, max_rounds=max_rounds, **terms or {})
        plain.opening.MergeFrom(g.GameOpening(clock=CLOCK | clock))
        for seat, bot in zip(plain.opening.seats, bots, strict=True):
            seat.control = seat.control if bot else g.CONTROL_OUTSIDE
        self.fixture, self.entries, self.taken, self.now = replace(plain, lone=lone), [], [], 1_000_000
        self._own()
        self.pulse.last_ms = self.now
        self.match.start(self.now)
        for seat in self.match.watchdog.outside if arrive else ():
            self.match.arrive(seat, self.now, connects=True)
        self.work()

    def _own(self):
        self.pulse, clock = Heartbeat(), GameClock(lambda: self.now, lambda: self.now)
        self.match = TimedGame(self.fixture, lambda _, entry: self.entries.append(entry), self.pulse, clock)

    @property
    def records(self):
        return list(map(g.GameRecord.FromString, self.entries))

    def lapses(self):
        return [(lapse.seat, g.Cause.Name(lapse.cause)[6:]) for record in self.records for lapse in record.lapses]

    def prompt(self, seat=0):
        return self.match.prompt(seat, self.now)

    def work(self):
        while not self.match.over:
            moves, bids = self.match.play(1000, self.now, lambda: True)
            if bids:
                self._auction(bids)
            elif not moves:
                return

    def _auction(self, request):
        sale = self.match.watchdog.sale
        for submission in request.submissions:
            if refusal := sale.bidding.refusal(from_message(Answer, submission.answer)):
                return refusal
            self.taken.append(submission)
            self.match.note_answer(submission, self.now)
        if not sale.bidding.awaited():
            result, self.taken = AuctionResult(taken=self.taken), []
            self.match.settle(request.number, result, self.now)
        return None

    def act(self, prompt, command=None, **changes):
        taken = actions.take(self.match, prompt.seat, answer_to(prompt, command, **changes), self.now)
        if isinstance(taken, SubmitRequest):
            code = refusal.code if (refusal := self._auction(taken)) else ""
        else:
            code = taken.refusal_code
        self.work()
        return code

    def wait(self, span_ms):
        end = self.now + span_ms
        while self.now < end:
            self.now = self.pulse.last_ms = max(self.now, min(self.match.due_ms() or end, end))
            self.match.expire(self.now)
            self.work()

    def restart(self, after_ms, first_back=()):
        self.now += after_ms
        self._own()
        list(self.match.resume(self.entries[:], self.now))
        for submission in self.taken:
            self.match.note_answer(submission, self.now)
        for seat in first_back:
            self.match.arrive(seat, self.now, connects=True)
        self.end_outage()

    def end_outage(self):
        self.match.end_outage()
        self.pulse.last_ms = self.now
        self.work()

    def play_until(self, wanted):
        """Buys what it can, and otherwise gives the default."""
        while True:
            prompt = next(filter(None, map(self.prompt, self.match.watchdog.outside)))
            if wanted(prompt):
                return prompt
            assert self.act(prompt, prompt.legal.commands[0] if prompt.kind == g.DECISION_KIND_BUY else None) == ""

    def assert_audits(self):
        self.wait(10**9)
        report = audit_entries(self.entries, "g")
        assert (report.reason, self.match.halt_reason) == (None, "")
