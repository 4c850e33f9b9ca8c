"""A timed game's state beside the board: clocks, journal, orders and accepted actions. The records rebuild it."""

from collections.abc import Container, Sequence
from itertools import product

from rentier.game.accepted import AcceptedActions
from rentier.game.host_duties import CLAIM_WINDOW_MS, HostDuties
from rentier.game.hosted_auction import HostedAuction, players_id
from rentier.game.remark_limits import Journal
from rentier.game.time_banks import Clocks
from rentier.records.orders import OrdersInForce
from rentier.reports.story.lapses import REPORTED_CAUSES
from rentier.rules.commands import HOST, CloseAuction, Command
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
        self._game_id, terms = game_id, opening.clock
        self._actions_per_turn, self._no_show_ms = terms.actions_per_turn, terms.no_show_ms
        self.outside = [n for n, seat in enumerate(opening.seats) if seat.control == game_pb2.CONTROL_OUTSIDE]
        self.clocks, self.journal = Clocks(opening.clock, len(opening.seats), self.outside), Journal()
        self.duties = HostDuties(opening.options.minutes)
        self.auction: HostedAuction | None = None
        self._auction_ms = 1000 * opening.edition.auction_seconds if terms.preset == "live" else 0
        self.accepted, self.orders = AcceptedActions(), OrdersInForce()
        self.orders_this_turn: dict[int, int] = {}  # by seat: how often they were changed
        self.missed: dict[tuple[int, int], int] = {}  # by seat and prompt id: the deadline
        self.moves = [0] * len(opening.seats)  # of each seat, defaults and bids included
        self.changes = 0  # counts whatever calls for a prompt to be sent again
        self.banks = self.clocks.banks[:]  # as the log last gave them
        self.last_record_ms = 0
        self.paused_ms = 0  # since when
        self._moves_this_turn: dict[int, int] = {}
        self._tick_ms = max(_LEAST_TICK_MS, (terms.decision_ms + terms.bank_ms) // _TICKS_IN_A_WAIT)

    def is_spent(self, seat: int) -> bool:
        return self._moves_this_turn.get(seat, 0) >= self._actions_per_turn

    def lapse_of(self, seat: int) -> Lapse | None:
        """Why the default is played now for this awaited seat, if it is."""
        if missed_ms := self.clocks.running[seat].missed_ms:
            return Lapse(seat=seat, cause=game_pb2.CAUSE_TIMEOUT, deadline_ms=missed_ms)
        if self.clocks.is_away(seat):
            return Lapse(seat=seat, cause=game_pb2.CAUSE_ABSENT)
        if self.is_spent(seat):
            detail = f"A seat has {self._actions_per_turn} commands in a turn."
            return Lapse(seat=seat, cause=game_pb2.CAUSE_COMMAND_LIMIT, detail=detail)
        return None

    def deadlines(self) -> dict[int, int]:
        """Of the seats that the game really waits for."""
        clocks, deadlines = self.clocks, {}
        for seat, decision in clocks.running.items():
            if not (decision.ordered or self.paused_ms or self.lapse_of(seat)):
                deadlines[seat] = clocks.deadline_ms(seat)
        return deadlines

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
            if self.clocks.countdown is None:  # there, to stay silent is a usual way to pass
                self.clocks.note_timeout(seat)

    def note_record(self, state: State, record: GameRecord, command: Command | None, events: Sequence[Event]) -> None:
        """The clocks have been charged up to its time. It need hold no command, events, decision or clocks."""
        seq, now_ms, clocks = record.seq, record.time_ms, self.clocks
        self.last_record_ms = now_ms
        if seq == 0:
            clocks.no_show_ms = now_ms + self._no_show_ms
        if remarks := record.remarks:
            for remark in remarks:
                self._note_remark(remark, now_ms)
        self.accepted.note_record(record, command, self.auction.seq if self.auction else seq)
        if command is None:
            self._note_orders(record)
        else:
            self._note_move(record, command)
            clocks.follow(state, record.seat, command, events)
        for event in events:
            if type(event) is TurnBegan:
                self._moves_this_turn.clear()
                self.orders_this_turn.clear()
            elif type(event) is AuctionOpened and state.auction:
                self.auction = HostedAuction(self._game_id, state.auction, seq)
                if self._auction_ms and not self.auction.sealed:
                    clocks.start_countdown(self._auction_ms, now_ms)
        # During an auction a time bank would show who has answered, so the log keeps the figures from before it.
        if (auction := self.auction) is None or auction.seq == seq:
            self.banks = clocks.banks[:]
        if auction:
            clocks.await_players(auction.bidding.awaited(), state.waiting, auction.seq + 1, now_ms)
        else:
            clocks.await_players((state.actor,), state.waiting, seq + 1, now_ms)
        present = [seat for seat in self.outside if not clocks.is_away(seat)] if state.claims else ()
        if remarks or seq == 0 or record.seat == HOST:
            self.duties.note_record(record, command)
        if self.duties.follow_claims(state, record, command, events, present):
            clocks.allow_for(CLAIM_WINDOW_MS)

    def note_answer(self, taken: Submission, now_ms: int) -> None:
        """An answer that the auction service has taken."""
        if (auction := self.auction) is None:
            return
        answer = auction.take(taken)
        if taken.lapse.cause == game_pb2.CAUSE_TIMEOUT:
            self.note_missed(answer.seat, taken.lapse.deadline_ms)
        self._moves_this_turn[answer.seat] = self._moves_this_turn.get(answer.seat, 0) + 1
        self.accepted.note_answer(answer, players_id(taken), auction.seq)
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

    def _note_orders(self, record: GameRecord) -> None:
        self.orders.note(record)
        if record.HasField("orders_given"):
            given = record.orders_given
            self.changes += given.seat in self.clocks.running or self.duties.awaits_claim_of(given.seat)
            self.orders_this_turn[given.seat] = self.orders_this_turn.get(given.seat, 0) + 1

    def _note_move(self, record: GameRecord, command: Command) -> None:
        self.changes += 1
        lapsed = self._note_lapses(lapses) if (lapses := record.lapses) else ()
        if isinstance(command, CloseAuction):
            self._note_close(record, command, lapsed)
        elif (seat := record.seat) != HOST:
            self.moves[seat] += 1
            self._moves_this_turn[seat] = self._moves_this_turn.get(seat, 0) + 1
            # A move by standing orders has no id. It does not show that the player is still answering.
            if record.command_id and seat not in lapsed:
                self.clocks.note_own_move(seat)

    def _note_lapses(self, lapses: Sequence[Lapse]) -> set[int]:
        """Returns the seats that gave no answer."""
        for lapse in lapses:
            if lapse.cause == game_pb2.CAUSE_TIMEOUT:
                self.note_missed(lapse.seat, lapse.deadline_ms)
            elif lapse.cause in (game_pb2.CAUSE_NO_SHOW, game_pb2.CAUSE_REMOVED):
                self.clocks.note_forfeit(lapse.seat)
        return {lapse.seat for lapse in lapses if lapse.cause not in REPORTED_CAUSES}

    def _note_close(self, record: GameRecord, close: CloseAuction, lapsed: Container[int]) -> None:
        self.auction = self.clocks.countdown = None
        for answer, command_id in zip(close.answers, record.answer_ids, strict=False):
            self.moves[answer.seat] += 1
            if command_id and answer.seat not in lapsed:
                self.clocks.note_own_move(answer.seat)
