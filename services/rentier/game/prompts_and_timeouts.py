"""A live game with outside players: gives their prompts, and plays defaults when their time is up."""

from collections import Counter
from collections.abc import Callable, Sequence

from rentier.game.game_clock import GameClock
from rentier.game.heartbeat import Heartbeat
from rentier.game.hosted_auction import players_id
from rentier.game.live_game import GameSetup, LiveGame
from rentier.game.positions import auction_message, question_for
from rentier.game.timing import Timing
from rentier.records.codec import command_message, read_command
from rentier.records.replay import Replay
from rentier.rules import engine
from rentier.rules.commands import HOST, Answer, Claim, CloseAuction, Command, Resign
from rentier.rules.defaults import default_command
from rentier.rules.events import Event
from rentier.rules.refusals import Code, Refusal
from rentier.v1 import game_pb2
from rentier.v1.auction_pb2 import AuctionResult, Submission
from rentier.v1.auction_service_pb2 import Reply, SubmitRequest
from rentier.v1.game_pb2 import GameRecord, Lapse, Remark
from rentier.v1.play_pb2 import Prompt
from rentier.v1.position_pb2 import Position

_DAY_MS = 86_400_000
# By default gRPC waits less than an outage has lasted before it connects again, and at most 120 s and a fifth.
_LONGEST_BACKOFF_MS = 150_000


class TimedGame(LiveGame):
    def __init__(
        self, setup: GameSetup, write: Callable[[str, bytes], None], heartbeat: Heartbeat, clock: GameClock
    ) -> None:
        super().__init__(setup, write, clock)
        self.timing = Timing(self.id, self.opening)
        self.seat_of = {setup.opening.seats[seat].player_id: seat for seat in self.timing.outside}
        self.connected: set[int] = set()
        self.bids_on_their_way: Counter[int] = Counter()  # each came in time, so its seat cannot run out meanwhile
        self._heartbeat, self._stood_since_ms = heartbeat, 0
        self._reconnect_by_ms = 0
        self._remarks: list[Remark] = []  # for the next record

    def position(self) -> Position:
        position, timing = super().position(), self.timing
        position.waiting.deadline_ms, position.time_up_ms = self._deadline_ms(), timing.duties.time_up_ms
        for seat, player in enumerate(position.players):
            if seat in timing.outside:
                player.bank_ms, player.away = timing.banks[seat], timing.clocks.is_away(seat)
        if timing.auction:
            position.auction.CopyFrom(auction_message(timing.auction.bidding, timing.auction.answers))
        return position

    def prompt(self, seat: int, now_ms: int) -> Prompt | None:
        timing, state = self.timing, self._state
        if self.over or seat not in timing.clocks.running:
            return None
        if (
            timing.waits_for_bots
            or timing.duties.claim_until_ms
            or (deadline_ms := timing.deadlines().get(seat)) is None
        ):
            return None
        given = timing.moves[seat]
        if timing.auction:
            state, given = state.copy(), given + sum(answer.seat == seat for answer in timing.auction.answers)
            state.auction = timing.auction.bidding
        prompt = question_for(state, seat)
        prompt.game_id, prompt.id = self.id, timing.clocks.running[seat].id
        prompt.command_id = f"{prompt.id}.{given}"
        prompt.deadline_ms, prompt.time_left_ms = deadline_ms, min(max(0, deadline_ms - now_ms), 2**32 - 1)
        return prompt

    def claim_prompt(self, seat: int, now_ms: int) -> Prompt | None:
        """A claim answers no decision, so it has no id, no default and no clock of the seat's."""
        until_ms = self.timing.duties.claim_until_ms
        if self.over or self.timing.paused_ms or not self.timing.duties.awaits_claim_of(seat):
            return None
        return Prompt(
            game_id=self.id,
            command_id=f"claim.{self.timing.moves[seat]}",
            seat=seat,
            kind=game_pb2.DECISION_KIND_CLAIM,
            legal={"commands": [command_message(Claim())]},
            deadline_ms=until_ms,
            time_left_ms=max(0, until_ms - now_ms),
        )

    # What outside players do.

    def refusal_of(self, seat: int, command: Command) -> Refusal | None:
        return engine.check(self._state, seat, command)

    def play_own(self, seat: int, command: Command, command_id: str, now_ms: int, failure: Lapse | None) -> None:
        """For a command that the rules allow. A failure is logged only with the default."""
        lapses = self._take_lapses()
        if failure and seat == self._state.actor and command == default_command(self._state):
            lapses.append(failure)
        self._enact_or_halt(now_ms, seat, command, lapses, GameRecord(command_id=command_id).SerializeToString())

    def note_unprompted(self, failure: Lapse) -> None:
        """A bot is asked at most about a claim and between turns before the next move, so more are dropped."""
        if sum(lapse.seat == failure.seat for lapse in self._unprompted_lapses) < 2:
            self._unprompted_lapses.append(failure)

    def note_answer(self, taken: Submission, now_ms: int) -> None:
        self._charge(now_ms)
        self.timing.note_answer(taken, now_ms)

    def arrive(self, seat: int, now_ms: int, *, connects: bool) -> None:
        missed = seat in self.timing.clocks.unseen or self.timing.clocks.is_away(seat)
        if missed or (connects and seat not in self.connected):
            self.remark(Remark(kind=game_pb2.REMARK_KIND_ARRIVED, seat=seat, time_ms=now_ms), must=missed)
        if connects:
            self.connected.add(seat)

    def depart(self, seat: int, now_ms: int) -> None:
        if seat in self.connected:
            self.connected.remove(seat)
            self.remark(Remark(kind=game_pb2.REMARK_KIND_DISCONNECTED, seat=seat, time_ms=now_ms))

    def remark(self, remark: Remark, *, must: bool = False) -> None:
        journal, auction = self.timing.journal, self.timing.auction
        if self.over:
            return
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
        due = [*self._binding_deadlines().values(), *([timing.clocks.no_show_ms] if timing.clocks.unseen else [])]
        due += timing.duties.alarms()
        return min(*due, timing.next_tick_ms) if due and not self.over and not timing.paused_ms else None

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
        return {seat: deadline for seat, deadline in deadlines.items() if not self.bids_on_their_way[seat]}

    def _forfeit(self, seat: int, now_ms: int) -> None:
        if self.refusal_of(seat, Resign()):
            self.timing.clocks.note_forfeit(seat)  # they are out already
        elif not self.over:
            lapse = Lapse(seat=seat, cause=game_pb2.CAUSE_NO_SHOW, deadline_ms=self.timing.clocks.no_show_ms)
            self._enact_or_halt(now_ms, seat, Resign(), [*self._take_lapses(), lapse], b"")

    def end_outage(self) -> None:
        """The game's clock catches up with the wall clock here, so that a step forward is an outage like any other."""
        now_ms = self.clock()
        self._note_any_outage(now_ms)
        self._charge(now_ms)
        stood_since_ms = self._stood_since_ms or now_ms
        now_ms += (step_ms := self.clock.catch_up())
        self.timing.clocks.charge(0, now_ms)
        if (self._stood_since_ms or step_ms) and not self.timing.paused_ms:
            span_ms = max(0, now_ms - stood_since_ms)
            self._reconnect_by_ms = now_ms + min(span_ms, _LONGEST_BACKOFF_MS)
            self.remark(Remark(kind=game_pb2.REMARK_KIND_OUTAGE, seat=HOST, time_ms=now_ms, span_ms=span_ms), must=True)
        self._stood_since_ms = 0

    def _note_any_outage(self, now_ms: int) -> None:
        """Before a record hides when it began: players can be back, and be logged, just before it is seen to end."""
        if not self._stood_since_ms and self._heartbeat.has_stopped(self.clock.to_steady(now_ms)):
            self._stood_since_ms = max(self.clock.from_steady(self._heartbeat.last_ms), self.timing.last_record_ms)

    def chargeable_until(self, now_ms: int) -> int:
        in_an_outage = self._heartbeat.has_stopped(self.clock.to_steady(now_ms))
        return self.clock.from_steady(self._heartbeat.last_ms) if in_an_outage else now_ms

    # What the host does.

    def _move(self, now_ms: int) -> bool:
        seat = self._state.actor
        if self.timing.paused_ms:
            return False
        duties = self.timing.duties
        if self._is_abandoned():
            self.stop(now_ms, "it was abandoned: no player has moved for days")
        elif ruling := duties.next_command(self._state):
            self._enact(now_ms, HOST, ruling, ())
        elif seat not in self.timing.outside and not duties.claim_until_ms:
            return super()._move(now_ms)
        elif move := self._table.move_off_turn():
            self._enact(now_ms, *move, self._take_lapses())
        elif not duties.claim_until_ms and (lapse := self.timing.lapse_of(seat)):
            if lapse.cause == game_pb2.CAUSE_TIMEOUT:
                self._remarks += self.timing.journal.take_kept(seat)
            self._enact(now_ms, seat, default_command(self._state), [*self._take_lapses(), lapse])
        else:
            return False
        return True

    def _is_abandoned(self) -> bool:
        """Played out by defaults and bots, it could take a thousand rounds that nobody will read."""
        is_slow = self._setup.lone and self.opening.clock.decision_ms >= _DAY_MS
        return is_slow and all(map(self.timing.clocks.is_away, self.timing.outside))

    def _ask_for_bids(self) -> SubmitRequest | None:
        timing = self.timing
        if (auction := timing.auction) is None or timing.paused_ms:
            return None
        unanswered = auction.unanswered()
        lapses = [lapse for seat in unanswered if seat in timing.outside and (lapse := timing.lapse_of(seat))]
        answers = [Answer(lapse.seat) for lapse in lapses]
        if any(seat not in timing.outside for seat in unanswered):
            answers += self._table.run_auction([*auction.answers, *answers], timing.outside).answers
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
            0 if self.timing.waits_for_bots or self.timing.paused_ms else self.chargeable_until(now_ms), now_ms
        )

    def _wait_for_the_disconnected(self, now_ms: int) -> None:
        for seat, decision in self.timing.clocks.running.items():
            if seat not in self.connected:
                decision.free_ms = max(decision.free_ms, self._reconnect_by_ms - now_ms)

    def _deadline_ms(self) -> int:
        """In a sealed auction it may tell nothing of who has answered, so only the opening record has one."""
        auction = self.timing.auction
        return 0 if self.over or (auction and auction.sealed) else max(self.timing.deadlines().values(), default=0)

    def _record(
        self, now_ms: int, seat: int, command: Command | None, events: list[Event], lapses: Sequence[Lapse], rest: bytes
    ) -> None:
        timing, remarks, self._remarks = self.timing, self._remarks, []
        now_ms = max(now_ms, timing.last_record_ms)
        record = GameRecord(seq=self.length, time_ms=now_ms, seat=seat, lapses=lapses, remarks=remarks)
        record.MergeFromString(rest)
        if record.seq:
            self._note_any_outage(now_ms)
        self._charge(now_ms)
        timing.note_record(self._state, record, command, events)
        if now_ms < self._reconnect_by_ms:
            self._wait_for_the_disconnected(now_ms)
        for fined in timing.duties.drop_fines(self._state):
            remarks.append(Remark(kind=game_pb2.REMARK_KIND_FINE_DROPPED, seat=fined, time_ms=now_ms))
        opens_an_auction = timing.auction is not None and timing.auction.seq == record.seq
        deadline_ms = max(timing.deadlines().values(), default=0) if opens_an_auction else self._deadline_ms()
        # Encoded messages that are joined read as one, so this adds the deadline to the decision.
        times = GameRecord(clocks_ms=timing.banks, remarks=remarks, ahead_ms=self.clock.ahead_ms())
        times.waiting.deadline_ms = deadline_ms
        super()._record(now_ms, seat, command, events, lapses, rest + times.SerializeToString())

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
            answers = close.answers
            for index, answer in enumerate(answers):
                if answer.seat not in outside and (index == 0 or answers[index - 1].seat in outside):
                    self._table.run_auction(answers[:index], outside)
