"""A timed game's state beside its position: clocks, journal and accepted commands. The records rebuild it."""

from collections import Counter
from collections.abc import Sequence
from itertools import product

from rentier.game.host_duties import CLAIM_WINDOW_MS, HostDuties
from rentier.game.hosted_auction import HostedAuction, players_id
from rentier.game.remark_limits import Journal
from rentier.game.time_banks import Clocks
from rentier.reports.story.lapses import REPORTED_CAUSES
from rentier.rules.commands import HOST, Answer, Bid, CloseAuction, Command, Pass
from rentier.rules.events import AuctionOpened, Event, TurnBegan
from rentier.rules.state import State
from rentier.v1 import game_pb2
from rentier.v1.auction_pb2 import Submission
from rentier.v1.game_pb2 import GameOpening, GameRecord, Lapse, Remark

# A long wait is logged this often while it lasts, and no oftener than this. A restart gives back at most that much.
_TICKS_IN_A_WAIT = 16
_LEAST_TICK_MS = 30_000
_LARGEST_BANK_MS = 2**32 - 1


class Timing:
    def __init__(self, game_id: str, opening: GameOpening) -> None:
        self._game_id, self._terms = game_id, opening.clock
        self.outside = [n for n, seat in enumerate(opening.seats) if seat.control == game_pb2.CONTROL_OUTSIDE]
        self.clocks, self.journal = Clocks(opening.clock, len(opening.seats), self.outside), Journal()
        self.duties = HostDuties(opening.options.minutes)
        self.auction: HostedAuction | None = None
        # By seat and command id: the record that took it, and the command.
        self.accepted: list[dict[str, tuple[int, Command]]] = [{} for _ in opening.seats]
        self.missed: dict[tuple[int, int], int] = {}  # by seat and prompt id: the deadline
        self.moves: Counter[int] = Counter()  # of each seat, defaults and bids included
        self.changes = 0  # counts whatever calls for a prompt to be sent again
        self.banks = self.clocks.banks[:]  # as the log last gave them
        self.last_record_ms = 0
        self.paused_ms = 0  # since when
        self._moves_this_turn: Counter[int] = Counter()
        self._tick_ms = max(_LEAST_TICK_MS, (self._terms.decision_ms + self._terms.bank_ms) // _TICKS_IN_A_WAIT)

    def is_spent(self, seat: int) -> bool:
        return self._moves_this_turn[seat] >= self._terms.actions_per_turn

    def lapse_of(self, seat: int) -> Lapse | None:
        """Why the default is played now for this awaited seat, if it is."""
        if missed_ms := self.clocks.running[seat].missed_ms:
            return Lapse(seat=seat, cause=game_pb2.CAUSE_TIMEOUT, deadline_ms=missed_ms)
        if self.clocks.is_away(seat):
            return Lapse(seat=seat, cause=game_pb2.CAUSE_ABSENT)
        if self.is_spent(seat):
            detail = f"A seat has {self._terms.actions_per_turn} commands in a turn."
            return Lapse(seat=seat, cause=game_pb2.CAUSE_COMMAND_LIMIT, detail=detail)
        return None

    def deadlines(self) -> dict[int, int]:
        """Of the seats that the game really waits for."""
        seats = () if self.paused_ms else self.clocks.running
        return {seat: self.clocks.deadline_ms(seat) for seat in seats if self.lapse_of(seat) is None}

    @property
    def waits_for_bots(self) -> bool:
        """In an open auction the host's bots go first, or a player would be asked about a bid that is beaten."""
        auction = self.auction
        return (
            auction is not None and not auction.sealed and any(x not in self.outside for x in auction.bidding.awaited())
        )

    @property
    def next_tick_ms(self) -> int:
        return self.last_record_ms + self._tick_ms

    def note_missed(self, seat: int, deadline_ms: int) -> None:
        """A debt can take several defaults, and is still one timeout."""
        decision = self.clocks.running.get(seat)
        if decision and (seat, decision.id) not in self.missed:
            decision.missed_ms = self.missed[seat, decision.id] = deadline_ms
            self.clocks.note_timeout(seat)

    def note_record(self, state: State, record: GameRecord, command: Command | None, events: Sequence[Event]) -> None:
        """The clocks have been charged up to its time. It need hold no command, events, decision or clocks."""
        self.last_record_ms = record.time_ms
        if record.seq == 0:
            self.clocks.no_show_ms = record.time_ms + self._terms.no_show_ms
        for remark in record.remarks:
            self._note_remark(remark, record.time_ms)
        if command is not None:
            self._note_move(record, command)
            self.clocks.follow(state, record.seat, command, events)
        for event in events:
            if isinstance(event, TurnBegan):
                self._moves_this_turn.clear()
            elif isinstance(event, AuctionOpened) and state.auction:
                self.auction = HostedAuction(self._game_id, state.auction, record.seq)
        # During an auction a time bank would show who has answered, so the log keeps the figures from before it.
        if self.auction is None or self.auction.seq == record.seq:
            self.banks = self.clocks.banks[:]
        awaited = self.auction.bidding.awaited() if self.auction else [state.actor]
        self.clocks.await_players(awaited, state.waiting, (self.auction or record).seq + 1, record.time_ms)
        present = [seat for seat in self.outside if not self.clocks.is_away(seat)] if state.claims else ()
        self.duties.note_record(record, command)
        if self.duties.follow_claims(state, record, command, events, present):
            self.clocks.allow_for(CLAIM_WINDOW_MS)

    def note_answer(self, taken: Submission, now_ms: int) -> None:
        """An answer that the auction service has taken."""
        if (auction := self.auction) is None:
            return
        answer = auction.take(taken)
        if taken.lapse.cause == game_pb2.CAUSE_TIMEOUT:
            self.note_missed(answer.seat, taken.lapse.deadline_ms)
        self._moves_this_turn[answer.seat] += 1
        if command_id := players_id(taken):
            self.accepted[answer.seat][command_id] = auction.seq, _as_command(answer)
        self.clocks.await_players(auction.bidding.awaited(), "auction", auction.seq + 1, now_ms)
        if not auction.sealed and answer.amount is not None:
            self.changes += 1
            self.clocks.start_afresh()

    def _note_remark(self, remark: Remark, now_ms: int) -> None:
        self.journal.note_entered(remark)
        if remark.kind == game_pb2.REMARK_KIND_ARRIVED:
            self.changes += remark.seat in self.clocks.unseen
            self.clocks.note_arrival(remark.seat)
        elif remark.kind in (game_pb2.REMARK_KIND_OUTAGE, game_pb2.REMARK_KIND_RESUMED):
            self.changes, self.paused_ms = self.changes + 1, 0
            self.clocks.note_outage(remark.span_ms, now_ms)
        elif remark.kind == game_pb2.REMARK_KIND_PAUSED:
            self.paused_ms = now_ms
        elif remark.kind == game_pb2.REMARK_KIND_TIME_ADDED:
            self.changes += 1
            self.clocks.no_show_ms += remark.span_ms
            for banks, seat in product((self.banks, self.clocks.banks), self.outside):
                if remark.seat in (seat, HOST):
                    banks[seat] = min(banks[seat] + remark.span_ms, _LARGEST_BANK_MS)

    def _note_move(self, record: GameRecord, command: Command) -> None:
        self.changes += 1
        for lapse in record.lapses:
            if lapse.cause == game_pb2.CAUSE_TIMEOUT:
                self.note_missed(lapse.seat, lapse.deadline_ms)
            elif lapse.cause in (game_pb2.CAUSE_NO_SHOW, game_pb2.CAUSE_REMOVED):
                self.clocks.note_forfeit(lapse.seat)
        given = [(record.seat, record.command_id, command)]
        if isinstance(command, CloseAuction):
            answers = zip(command.answers, record.answer_ids, strict=False)
            given = [(answer.seat, id_, _as_command(answer)) for answer, id_ in answers]
        else:
            self._moves_this_turn[record.seat] += 1
        lapsed = {lapse.seat for lapse in record.lapses if lapse.cause not in REPORTED_CAUSES}
        for seat, command_id, move in given:
            self.moves[seat] += 1
            if command_id:
                seq = self.auction.seq if self.auction and seat != record.seat else record.seq
                self.accepted[seat][command_id] = seq, move
                if seat not in lapsed:
                    self.clocks.note_own_move(seat)
        if isinstance(command, CloseAuction):
            self.auction = None


def _as_command(answer: Answer) -> Command:
    return Pass() if answer.amount is None else Bid(answer.amount)
