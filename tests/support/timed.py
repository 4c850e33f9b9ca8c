"""A timed game, on a clock that the test turns."""

from dataclasses import replace

from rentier.audit.game import audit_entries
from rentier.game import actions, receipts
from rentier.game.game_clock import GameClock
from rentier.game.heartbeat import Heartbeat
from rentier.game.prompts_and_timeouts import TimedGame
from rentier.records.mapping import from_message
from rentier.rules import Answer
from rentier.v1 import game_pb2 as g
from rentier.v1.auction_pb2 import AuctionResult
from rentier.v1.auction_service_pb2 import SubmitRequest
from rentier.v1.play_pb2 import Action
from tests.support.games import fixture
from tests.support.gateway import answer_to

CLOCK = {"decision_ms": 10_000, "bank_ms": 20_000, "no_show_ms": 5000, "actions_per_turn": 20}


class TimedTable:
    """Does for one game what the game and auction services do. A seat whose bot is None is an outside player's."""

    def __init__(
        self, bots=(None, "buyer"), rules="arena", seed=0, arrive=True, max_rounds=30, terms=None, lone=False, **clock
    ):
        plain = fixture(bots, rules, seed, max_rounds=max_rounds, **terms or {})
        plain.opening.MergeFrom(g.GameOpening(clock=CLOCK | clock))
        for seat, bot in zip(plain.opening.seats, bots, strict=True):
            seat.control = seat.control if bot else g.CONTROL_OUTSIDE
        self.setup, self.entries, self.taken, self.now = replace(plain, lone=lone), [], [], 1_000_000
        self._own()
        self.heartbeat.last_ms = self.now
        self.game.start(self.now)
        for seat in self.game.timing.outside if arrive else ():
            self.game.arrive(seat, self.now, connects=True)
        self.work()

    def _own(self):
        self.heartbeat, clock = Heartbeat(), GameClock(lambda: self.now, lambda: self.now)
        self.game = TimedGame(self.setup, lambda _, entry: self.entries.append(entry), self.heartbeat, clock)

    @property
    def records(self):
        return list(map(g.GameRecord.FromString, self.entries))

    def lapses(self):
        return [(lapse.seat, g.Cause.Name(lapse.cause)[6:]) for record in self.records for lapse in record.lapses]

    def prompt(self, seat=0):
        return self.game.prompt(seat, self.now)

    def work(self):
        while not self.game.over:
            moves, bids = self.game.play(1000, self.now, lambda: True)
            if bids:
                self._auction(bids)
            elif not moves:
                return

    def _auction(self, request):
        auction = self.game.timing.auction
        for submission in request.submissions:
            if refusal := auction.bidding.refusal(from_message(Answer, submission.answer)):
                return refusal
            self.taken.append(submission)
            self.game.note_answer(submission, self.now)
        if not auction.bidding.awaited():
            result, self.taken = AuctionResult(taken=self.taken), []
            self.game.settle(request.number, result, self.now)
        return None

    def act(self, prompt, command=None, **changes):
        taken = actions.take(self.game, prompt.seat, answer_to(prompt, command, **changes), self.now)
        if isinstance(taken, SubmitRequest):
            code = refusal.code if (refusal := self._auction(taken)) else ""
        else:
            code = taken.refusal_code
        self.work()
        return code

    def send(self, seat, work=True, **fields):
        """An action that is no bid or pass. Returns its outcome."""
        outcome = actions.take(self.game, seat, Action(game_id=self.game.id, **fields), self.now)
        if work:
            self.work()
        return outcome

    def order(self, seat, orders, command_id=None, work=True):
        """`orders` has each decision's `unless`."""
        each = [{"decision": f"DECISION_KIND_{kind.upper()}", "unless": unless} for kind, unless in orders.items()]
        return self.send(seat, work, command_id=command_id or f"orders {len(self.entries)}", orders={"orders": each})

    def receipt(self, seat, outcome):
        return receipts.sign({0: (self.game, seat)}, [outcome])[0]

    def wait(self, span_ms):
        end = self.now + span_ms
        while self.now < end:
            self.now = self.heartbeat.last_ms = max(self.now, min(self.game.due_ms() or end, end))
            self.game.expire(self.now)
            self.work()

    def restart(self, after_ms, first_back=()):
        self.now += after_ms
        self._own()
        list(self.game.resume(self.entries[:], self.now))
        for submission in self.taken:
            self.game.note_answer(submission, self.now)
        for seat in first_back:
            self.game.arrive(seat, self.now, connects=True)
        self.end_outage()

    def end_outage(self):
        self.game.end_outage()
        self.heartbeat.last_ms = self.now
        self.work()

    def play_until(self, wanted):
        """Buys what it can, and otherwise gives the default."""
        while True:
            prompt = next(filter(None, map(self.prompt, self.game.timing.outside)))
            if wanted(prompt):
                return prompt
            assert self.act(prompt, prompt.legal.commands[0] if prompt.kind == g.DECISION_KIND_BUY else None) == ""

    def assert_audits(self):
        self.wait(10**9)
        report = audit_entries(self.entries, "g")
        assert (report.reason, self.game.halt_reason) == (None, "")
