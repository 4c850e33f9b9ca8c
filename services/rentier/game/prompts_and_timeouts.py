"""A live game with outside players: gives their prompts, plays their orders, and plays defaults when time is up."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache

from rentier.game import prompts
from rentier.game.game_clock import GameClock
from rentier.game.heartbeat import Heartbeat
from rentier.game.hosted_auction import players_id
from rentier.game.live_game import GameSetup, LiveGame
from rentier.game.outage_tracker import OutageTracker
from rentier.game.positions import auction_message
from rentier.game.timing import Timing
from rentier.records.codec import read_command
from rentier.records.replay import Replay
from rentier.rules import engine
from rentier.rules.commands import HOST, Answer, CloseAuction, Command, Resign
from rentier.rules.defaults import default_command
from rentier.rules.events import Event
from rentier.rules.refusals import Code, Refusal
from rentier.v1 import game_pb2
from rentier.v1.auction_pb2 import AuctionResult, Submission
from rentier.v1.auction_service_pb2 import Reply, SubmitRequest
from rentier.v1.game_pb2 import GameRecord, Lapse, OrdersGiven, Remark
from rentier.v1.play_pb2 import Prompt
from rentier.v1.position_pb2 import Position

_DAY_MS = 86_400_000
# A record hides from later owners when an outage began. So one that is written this far into an outage logs it so far.
_LONG_OUTAGE_MS = 5000
_BY_ORDER = GameRecord(by_order=True).SerializeToString()


class TimedGame(LiveGame):
    def __init__(
        self, setup: GameSetup, write: Callable[[str, bytes], None], heartbeat: Heartbeat, clock: GameClock
    ) -> None:
        super().__init__(setup, write, clock)
        self.timing = Timing(self.id, setup.opening)
        self.seat_of = {setup.opening.seats[seat].player_id: seat for seat in self.timing.outside}
        self.connected: set[int] = set()
        self.bids_on_their_way: Counter[int] = Counter()  # each came in time, so its seat cannot run out meanwhile
        self.outage = OutageTracker(heartbeat, clock, self.timing)
        self._remarks: list[Remark] = []  # for the next record
        # Played out by defaults and bots, such a game could take a thousand rounds that nobody will read.
        self._may_be_abandoned = setup.lone and self.opening.clock.decision_ms >= _DAY_MS

    @property
    def is_at_rest(self) -> bool:
        """Whether nothing is under way that a resumed game would not know of."""
        missed = any(decision.missed_ms for decision in self.timing.clocks.running.values())
        unlogged = self._remarks or self._unprompted_lapses or self.outage.began_ms or missed
        return not (self.over or unlogged or self.clock() < self.outage.reconnect_by_ms)

    def position_bytes(self) -> bytes:
        timing = self.timing
        rest = Position(time_up_ms=timing.duties.time_up_ms, halt_reason=self.halt_reason)
        rest.waiting.deadline_ms = self._deadline_ms()
        board = self._positions.encoded(self._state, timing.banks, timing.clocks.away)
        if timing.auction is None or not timing.auction.answers:
            return board + rest.SerializeToString()
        rest.MergeFromString(board)
        rest.auction.CopyFrom(auction_message(timing.auction.bidding, timing.auction.answers))
        return rest.SerializeToString()

    def prompt(self, seat: int, now_ms: int) -> Prompt | None:
        return Prompt.FromString(encoded) if (encoded := self.prompt_bytes(seat, now_ms)) else None

    def prompt_bytes(self, seat: int, now_ms: int) -> bytes:
        """A Prompt without its position. Empty if the seat is not asked anything."""
        return b"" if self.over else prompts.for_a_decision(self.id, self._state, self.timing, seat, now_ms)

    def claim_prompt(self, seat: int, now_ms: int) -> Prompt | None:
        timing = self.timing
        if not timing.duties.awaits_claim_of(seat) or self.over or timing.paused_ms or self._ordered_claim(seat):
            return None
        return prompts.for_a_claim(self.id, timing, seat, now_ms)

    # What outside players do.

    def refusal_of(self, seat: int, command: Command) -> Refusal | None:
        return engine.check(self._state, seat, command)

    def play_own(self, seat: int, command: Command, command_id: str, now_ms: int, failure: Lapse | None) -> None:
        """For a command that the rules allow. A failure is logged only with the default."""
        lapses = self._take_lapses()
        if failure and seat == self._state.actor and command == default_command(self._state):
            lapses.append(failure)
        self._enact_or_halt(now_ms, seat, command, lapses, GameRecord(command_id=command_id).SerializeToString())

    def give_orders(self, given: OrdersGiven, now_ms: int) -> None:
        """For orders that can be read."""
        self._record(now_ms, HOST, None, [], (), GameRecord(orders_given=given).SerializeToString())

    def play_interjections(self, now_ms: int) -> None:
        """Between two commands of one action, the host and its bots move as they would between two actions."""
        try:
            while not self.over and self._state.auction is None and (self._rule(now_ms) or self._interject(now_ms)):
                pass
        except Exception as error:
            self.halt(now_ms, f"{type(error).__name__}: {error}")

    def note_unprompted(self, failure: Lapse) -> None:
        """A bot is asked at most about a claim and between turns before the next move, so more are dropped."""
        if sum(lapse.seat == failure.seat for lapse in self._unprompted_lapses) < 2:
            self._unprompted_lapses.append(failure)

    def note_answer(self, taken: Submission, now_ms: int) -> None:
        self._charge(now_ms)
        self.timing.note_answer(taken, now_ms)
        self._consult_orders()

    def arrive(self, seat: int, now_ms: int, *, connects: bool) -> None:
        missed = seat in self.timing.clocks.unseen or self.timing.clocks.is_away(seat)
        if missed or (connects and seat not in self.connected):
            self.remark(Remark(kind=game_pb2.REMARK_KIND_ARRIVED, seat=seat, time_ms=now_ms), must=missed)
        if connects:
            self.connected.add(seat)
            if seat in self.timing.orders:
                self.outage.detect(now_ms)
                self._charge(now_ms)
                self._consult_orders()

    def depart(self, seat: int, now_ms: int) -> None:
        if seat in self.connected:
            self.connected.remove(seat)
            remark = Remark(kind=game_pb2.REMARK_KIND_DISCONNECTED, seat=seat, time_ms=now_ms)
            self.remark(remark, must=seat in self.timing.orders)  # it is what ends their orders

    def remark(self, remark: Remark, *, must: bool = False) -> None:
        journal, auction = self.timing.journal, self.timing.auction
        if self.over:
            return
        if remark.kind == game_pb2.REMARK_KIND_PAUSED and self.outage.unlogged_ms(remark.time_ms) > 0:
            # A pause has no deadlines from which to restore the clocks, so the outage needs a record before it.
            self.remark(self.outage.take_remark(remark.time_ms), must=True)
        if not must and not journal.has_room_for(remark):
            journal.keep(remark)
        elif remark.verb in ("bid", "pass") and auction and auction.sealed:
            journal.keep(remark)  # until the close, nothing may show of a sealed bid
        else:
            self._remarks.append(remark)
            self._record(remark.time_ms, HOST, None, [], (), b"")

    # What the clock does.

    def due_ms(self) -> int | None:
        """When `expire` next has something to do."""
        timing = self.timing
        if self.over or timing.paused_ms:
            return None
        due = [*self._binding_deadlines().values(), *timing.duties.alarms()]
        if timing.clocks.unseen:
            due.append(timing.clocks.no_show_ms)
        return min(*due, timing.next_tick_ms) if due else None

    def expire(self, now_ms: int) -> None:
        """Marks the decisions whose time is up. `play` then gives their defaults."""
        timing = self.timing
        if timing.paused_ms:
            return
        if now_ms >= timing.clocks.no_show_ms:
            for seat in self._awaited_last(timing.clocks.unseen):
                self._forfeit(seat, now_ms)
        for seat, deadline_ms in self._binding_deadlines().items():
            if deadline_ms <= now_ms:
                timing.note_missed(seat, deadline_ms)
        timing.duties.note_time(now_ms)
        if not self.over and (now_ms >= timing.next_tick_ms or 0 < timing.duties.claim_until_ms <= now_ms):
            self._record(now_ms, HOST, None, [], (), b"")

    def _binding_deadlines(self) -> dict[int, int]:
        deadlines = {} if self.timing.waits_for_bots else self.timing.deadlines()
        for seat, count in self.bids_on_their_way.items():
            if count:
                deadlines.pop(seat, None)
        return deadlines

    def _forfeit(self, seat: int, now_ms: int) -> None:
        if self.refusal_of(seat, Resign()):
            self.timing.clocks.note_forfeit(seat)  # they are out already
        elif not self.over:
            lapse = Lapse(seat=seat, cause=game_pb2.CAUSE_NO_SHOW, deadline_ms=self.timing.clocks.no_show_ms)
            self._enact_or_halt(now_ms, seat, Resign(), [*self._take_lapses(), lapse], b"")

    def end_outage(self) -> None:
        """The game's clock catches up with the wall clock here, so that a step forward is an outage like any other."""
        now_ms = self.clock()
        self.outage.detect(now_ms)
        self._charge(now_ms)
        now_ms += (step_ms := self.clock.catch_up())
        self.timing.clocks.charge(0, now_ms)
        if remark := self.outage.take_last_remark(now_ms, step_ms):
            self.remark(remark, must=True)
        self.outage.clear()

    # What the host does.

    def _move(self, now_ms: int) -> bool:
        seat, timing = self._state.actor, self.timing
        if timing.paused_ms:
            return False
        if self._may_be_abandoned and all(map(timing.clocks.is_away, timing.outside)):
            self.stop(now_ms, "it was abandoned: no player has moved for days")
            return True
        if self._rule(now_ms):
            return True
        if timing.duties.claim_until_ms:
            return self._interject(now_ms)
        if seat not in timing.outside:
            return super()._move(now_ms)
        return self._interject(now_ms) or self._answer_for(seat, now_ms)

    def _rule(self, now_ms: int) -> bool:
        if ruling := self.timing.duties.next_command(self._state):
            self._enact(now_ms, HOST, ruling, ())
        return ruling is not None

    def _interject(self, now_ms: int) -> bool:
        """Plays a move that answers no decision: a bot's, or else a claim by standing orders."""
        if move := self._table.move_off_turn():
            self._enact(now_ms, *move, self._take_lapses())
            return True
        for seat in self.timing.duties.claimants():
            if claim := self._ordered_claim(seat):
                self._enact(now_ms, seat, claim, self._take_lapses(), _BY_ORDER)
                return True
        return False

    def _answer_for(self, seat: int, now_ms: int) -> bool:
        """Plays the awaited player's default, if that is due, or else their standing order."""
        if lapse := self.timing.lapse_of(seat):
            if lapse.cause == game_pb2.CAUSE_TIMEOUT:
                self._remarks += self.timing.journal.take_kept(seat)
            self._enact(now_ms, seat, default_command(self._state), [*self._take_lapses(), lapse])
        elif command := self.timing.clocks.running[seat].ordered:
            self._enact(now_ms, seat, command, self._take_lapses(), _BY_ORDER)
        else:
            return False
        return True

    def _consult_orders(self) -> None:
        """Orders act only for a player who is connected."""
        for seat, decision in self.timing.clocks.running.items():
            decision.ordered = self.timing.orders.answer(self._state, seat) if seat in self.connected else None

    def _ordered_claim(self, seat: int) -> Command | None:
        return self.timing.orders.claim(self._state, seat) if seat in self.connected else None

    def _ask_for_bids(self) -> SubmitRequest | None:
        timing = self.timing
        if (auction := timing.auction) is None or timing.paused_ms:
            return None
        unanswered = auction.unanswered()
        players = [seat for seat in unanswered if seat in timing.outside]
        lapses = [lapse for seat in players if (lapse := timing.lapse_of(seat))]
        answers = [Answer(lapse.seat) for lapse in lapses]
        if len(players) < len(unanswered):
            answers += self._table.run_auction([*auction.answers, *answers], timing.outside).answers
        if not timing.waits_for_bots:  # a pass by order comes when the player would have been asked
            answers += [Answer(n) for n in players if timing.clocks.running[n].ordered and not timing.lapse_of(n)]
        return auction.from_the_host(answers, lapses + self._take_lapses()) if answers else None

    def cannot_go_on_after(self, reply: Reply) -> bool:
        """Any other refusal means that an answer came first, and its record will follow."""
        return reply.refusal_code == Code.AUCTION_CLOSED

    def _before_closing(self, result: AuctionResult) -> bytes:
        journal = self.timing.journal
        late = {taken.lapse.seat for taken in result.taken if taken.lapse.cause == game_pb2.CAUSE_TIMEOUT}
        for seat in self.timing.outside:
            for remark in journal.take_kept(seat):
                if seat in late or journal.has_room_for(remark):
                    self._remarks.append(remark)
                else:
                    journal.keep(remark)
        return GameRecord(answer_ids=map(players_id, result.taken)).SerializeToString()

    # The log.

    def _charge(self, now_ms: int) -> None:
        self.timing.clocks.charge(
            0 if self.timing.waits_for_bots or self.timing.paused_ms else self.outage.chargeable_until(now_ms), now_ms
        )

    def _wait_for_the_disconnected(self, now_ms: int) -> None:
        for seat, decision in self.timing.clocks.running.items():
            if seat not in self.connected:
                decision.free_ms = max(decision.free_ms, self.outage.reconnect_by_ms - now_ms)

    def _deadline_ms(self) -> int:
        """In a sealed auction it may tell nothing of who has answered, so only the opening record has one."""
        auction = self.timing.auction
        return 0 if self.over or (auction and auction.sealed) else max(self.timing.deadlines().values(), default=0)

    def _record(
        self, now_ms: int, seat: int, command: Command | None, events: list[Event], lapses: Sequence[Lapse], rest: bytes
    ) -> None:
        timing = self.timing
        now_ms = max(now_ms, timing.last_record_ms)
        record = GameRecord.FromString(rest)
        record.seq, record.time_ms, record.seat = (seq := self._chain.seq), now_ms, seat
        if seq and self.outage.unlogged_ms(now_ms) >= _LONG_OUTAGE_MS:
            self._remarks.insert(0, self.outage.take_remark(now_ms))
        if lapses or self._remarks:
            record.MergeFrom(GameRecord(lapses=lapses, remarks=self._remarks))
        self._charge(now_ms)
        timing.note_record(self._state, record, command, events)
        self._consult_orders()
        if now_ms < self.outage.reconnect_by_ms:
            self._wait_for_the_disconnected(now_ms)
        for fined in timing.duties.drop_fines(self._state):
            self._remarks.append(Remark(kind=game_pb2.REMARK_KIND_FINE_DROPPED, seat=fined, time_ms=now_ms))
        if self._remarks:
            rest, self._remarks = rest + GameRecord(remarks=self._remarks).SerializeToString(), []
        opens_an_auction = timing.auction is not None and timing.auction.seq == seq
        deadline_ms = max(timing.deadlines().values(), default=0) if opens_an_auction else self._deadline_ms()
        rest += _banks_bytes(*timing.banks)
        if (ahead_ms := self.clock.ahead_ms()) or deadline_ms:
            # Encoded messages that are joined read as one, so this adds the deadline to the decision.
            times = GameRecord(ahead_ms=ahead_ms)
            times.waiting.deadline_ms = deadline_ms
            rest += times.SerializeToString()
        super()._record(now_ms, seat, command, events, lapses, rest)

    def _play_again(self, replay: Replay, record: GameRecord) -> None:
        timing = self.timing
        if record.HasField("command"):
            self._ask_again(record)
        command, events = replay.apply(record)
        timing.clocks.charge(0 if timing.paused_ms else record.time_ms, record.time_ms)
        timing.note_record(self._state, record, command, events)
        timing.duties.drop_fines(self._state)
        timing.clocks.banks[:] = timing.banks[:] = record.clocks_ms
        if record.waiting.deadline_ms and record.waiting.HasField("seat"):
            timing.clocks.set_deadline(record.waiting.seat, record.waiting.deadline_ms)
        elif timing.auction:
            timing.clocks.start_afresh()

    def _ask_again(self, record: GameRecord) -> None:
        outside = self.timing.outside
        if self._state.auction is None:
            if record.seat != HOST:
                ask = self._table.move_off_turn if record.seat in outside else self._table.next_move
                ask()
        elif record.seat == HOST and isinstance(close := read_command(record.command), CloseAuction):
            self.ask_for_bids_again(close.answers)

    def ask_for_bids_again(self, answers: Sequence[Answer]) -> None:
        """Asks the bots the questions that led to these answers, so that they are as they were."""
        outside = self.timing.outside
        for index, answer in enumerate(answers):
            if answer.seat not in outside and (index == 0 or answers[index - 1].seat in outside):
                self._table.run_auction(answers[:index], outside)
        self._take_lapses()


@lru_cache(maxsize=1024)
def _banks_bytes(*banks_ms: int) -> bytes:
    return GameRecord(clocks_ms=banks_ms).SerializeToString()
