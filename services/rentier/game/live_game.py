"""One live game: plays its moves through the rules, asks its bots, and writes its records."""

import logging
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from rentier.bots.bot import Bot
from rentier.bots.table import BotTable
from rentier.game.game_clock import GameClock
from rentier.game.host_duties import Stopwatch
from rentier.game.hosted_auction import submission_of
from rentier.game.positions import Positions
from rentier.platform.clock import system_clock
from rentier.platform.metrics import HALTED_GAMES
from rentier.records import codec
from rentier.records.chain import Chain, Fault
from rentier.records.dice import VerifiableChance, derive
from rentier.records.keys import HostKey
from rentier.records.mapping import from_message
from rentier.records.packed import PackedOpening
from rentier.records.replay import Replay, read_records, starter_of, state_from
from rentier.records.restores import renewal_in, renewed_secret
from rentier.rules import engine
from rentier.rules.commands import HOST, Answer, CloseAuction, Command, Resign, TimeUp
from rentier.rules.events import Event
from rentier.rules.invariants import InvariantCheck
from rentier.v1.auction_pb2 import AuctionResult
from rentier.v1.auction_service_pb2 import Reply, SubmitRequest
from rentier.v1.game_pb2 import CAUSE_REMOVED, GameClosing, GameOpening, GameRecord, Lapse
from rentier.v1.position_pb2 import Position

_FROM_THE_HOST = GameRecord(seat=HOST).SerializeToString()
_logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class GameSetup:
    """What a game is played with. A seat with no bot is an outside player's."""

    game_id: str
    opening: GameOpening
    secret: bytes
    key: HostKey
    bots: Sequence[type[Bot] | None]
    lone: bool = False  # whether it is no part of a tournament


class LiveGame:
    """Give it `start` or `resume` first. Whatever goes wrong in the game halts the game, and nothing else.

    Every time that it is given, or gives, is by its own `clock`.
    """

    def __init__(self, setup: GameSetup, write: Callable[[str, bytes], None], clock: GameClock | None = None) -> None:
        self.id = setup.game_id
        self.clock = clock or GameClock(system_clock)
        self.over = False
        self.packed = PackedOpening(setup.opening)
        self.opening = self.packed.without_edition()
        self.tournament_id = self.opening.table.tournament_id
        self.halt_reason = ""
        self._setup, self._write = replace(setup, opening=self.opening), write
        self._chain = Chain(self.id)
        self._chance = VerifiableChance(setup.secret, setup.opening.seats)
        self._renewed_secrets: tuple[bytes, ...] = ()
        self._state = state_from(setup.opening)
        self._table = self._seat_bots()
        self._bids_asked_for = 0
        self._unprompted_lapses: list[Lapse] = []
        self._positions = Positions()
        self._invariants, self._checked_seq = InvariantCheck(), -1
        minutes = self._state.options.minutes
        self._stopwatch = Stopwatch(minutes) if minutes and not self.opening.HasField("clock") else None

    @property
    def length(self) -> int:
        """The entries of its log."""
        return self._chain.seq + self.over

    @property
    def key(self) -> HostKey:
        return self._setup.key

    @property
    def head(self) -> tuple[int, bytes]:
        """The number and the hash of its latest record."""
        return self._chain.seq - 1, self._chain.head

    def position(self) -> Position:
        return Position.FromString(self.position_bytes())

    def position_bytes(self) -> bytes:
        return self._positions.encoded(self._state) + Position(halt_reason=self.halt_reason).SerializeToString()

    def seat_called(self, player_id: str) -> int | None:
        return next((n for n, seat in enumerate(self.opening.seats) if seat.player_id == player_id), None)

    def _seat_bots(self) -> BotTable:
        return BotTable(self._state, self._setup.bots, derive(self._setup.secret, "bots").hex())

    def start(self, now_ms: int) -> None:
        _logger.info("A game begins.", extra={"game": self.id})
        self._time_is_to_be_called(now_ms)
        opening = GameRecord(opening=self.packed.whole()).SerializeToString()
        self._record(now_ms, HOST, None, engine.start(self._state, self._chance, starter_of(self.opening)), (), opening)

    def resume(self, entries: Sequence[bytes], now_ms: int) -> Iterator[None]:
        """Plays the log again, a step for each record. The bots are asked everything again, to be as they were."""
        self._chain = Chain(self.id, entries)
        try:
            replay = Replay(self.packed.whole(), self._chance)
            self._state = replay.state
            self._table = self._seat_bots()
            for record in read_records(entries)[0]:
                self.clock.advance_to(record.time_ms)
                self._play_again(replay, record)
                self._renew_dice(record)
                self._take_lapses()
                self._take_unprompted_lapses(record.seat)
                yield
            _logger.info("A game is resumed.", extra={"game": self.id, "records": len(entries)})
        except Fault as fault:
            self.halt(now_ms, f"its log does not replay at {fault}")

    def _play_again(self, replay: Replay, record: GameRecord) -> None:
        self._time_is_to_be_called(record.time_ms)
        if record.HasField("command") and not record.command.HasField("time_up"):
            self._table.next_move()
        replay.apply(record)

    def _renew_dice(self, record: GameRecord) -> None:
        if renewal := renewal_in(record):
            of_the_tournament = renewed_secret(self.key, self.tournament_id, renewal.time_ms)
            self._renewed_secrets += (derive(of_the_tournament, self.opening.table.dice_label),)
            self._chance.renew(self._renewed_secrets[-1])

    def play(self, most_moves: int, now_ms: int, in_time: Callable[[], bool]) -> tuple[int, SubmitRequest | None]:
        """Plays the moves that need no message, until an auction opens. Returns how many, and the host's bids."""
        state, moves = self._state, 0
        try:
            while not self.over and moves < most_moves and state.auction is None and self._move(now_ms):
                moves += 1
                if not in_time():
                    break
            if not self.over:
                if self._checked_seq != self._chain.seq:
                    self._checked_seq = self._chain.seq
                    self._check_invariants()
                return moves, self._ask_for_bids()
        except Exception as error:
            self.halt(now_ms, f"{type(error).__name__}: {error}")
        return moves, None

    def remove(self, player_ids: Collection[str], now_ms: int) -> None:
        """Resigns for players who have left the tournament, unless they are out of the game already."""
        for seat in self._awaited_last(n for n, each in enumerate(self.opening.seats) if each.player_id in player_ids):
            if not self.over and not engine.check(self._state, seat, Resign()):
                lapses = [*self._take_lapses(), Lapse(seat=seat, cause=CAUSE_REMOVED)]
                self._enact_or_halt(now_ms, seat, Resign(), lapses, b"")

    def _awaited_last(self, seats: Iterable[int]) -> list[int]:
        """Only that one's resignation acts at once. Sooner, it could end the game, with another absentee as winner."""
        return sorted(seats, key=lambda seat: (seat == self._state.actor, seat))

    def _move(self, now_ms: int) -> bool:
        """Plays the move that is the host's to give, if there is one."""
        if self._stopwatch and self._time_is_to_be_called(now_ms):
            self._enact(now_ms, HOST, TimeUp(), ())
            return True
        seat, command = self._table.next_move()
        self._enact(now_ms, seat, command, self._take_lapses() if self._table.lapses else ())
        return True

    def _time_is_to_be_called(self, now_ms: int) -> bool:
        return self._stopwatch is not None and self._stopwatch.has_run_out(now_ms) and not self._state.time_up

    def cannot_go_on_after(self, reply: Reply) -> bool:
        """Whether this reply to its bids means that the auction is over, or else will never be."""
        return bool(reply.refusal_code)

    def awaits_auction(self, number: int) -> bool:
        return not self.over and self._state.auction is not None and self._state.auction.terms.number == number

    def settle(self, number: int, result: AuctionResult, now_ms: int) -> None:
        """Enters the auction service's result, after checking it by the same rules."""
        if not self.awaits_auction(number):
            return
        try:
            rest = self._before_closing(result)
            close = CloseAuction(tuple(from_message(Answer, taken.answer) for taken in result.taken))
            if refusal := engine.check(self._state, HOST, close):
                raise refusal
            self._enact(now_ms, HOST, close, [taken.lapse for taken in result.taken if taken.HasField("lapse")], rest)
        except Exception as error:
            self.halt(now_ms, f"the result of auction {number} cannot be entered: {error}")

    def _before_closing(self, result: AuctionResult) -> bytes:
        """Returns any further fields of the record that closes the auction."""
        self._ask_for_bids()  # after a takeover the result may come first, and the bots must not miss a question
        return b""

    def _ask_for_bids(self) -> SubmitRequest | None:
        bidding = self._state.auction
        if bidding is None or self._bids_asked_for == bidding.terms.number:
            return None
        self._bids_asked_for = bidding.terms.number
        answers = self._table.run_auction().answers
        return submission_of(self.id, bidding.terms.number, answers, self._take_lapses())

    def _take_lapses(self) -> list[Lapse]:
        """Those for which a default is played."""
        taken: list[Lapse] = []
        for each in self._table.lapses:
            lapse = Lapse(seat=each.seat, cause=f"CAUSE_{each.cause.upper()}", detail=each.detail)
            (self._unprompted_lapses if each.unprompted else taken).append(lapse)
        self._table.lapses.clear()
        return taken

    def _take_unprompted_lapses(self, mover: int) -> list[Lapse]:
        """Each goes with the next move of another player, since with the seat's own it would mark that as a default."""
        waiting = self._unprompted_lapses
        self._unprompted_lapses = [lapse for lapse in waiting if mover in (lapse.seat, HOST)]
        return [lapse for lapse in waiting if mover not in (lapse.seat, HOST)]

    def _enact_or_halt(self, now_ms: int, seat: int, command: Command, lapses: Sequence[Lapse], rest: bytes) -> None:
        try:
            self._enact(now_ms, seat, command, lapses, rest)
        except Exception as error:
            self.halt(now_ms, f"{type(error).__name__}: {error}")

    def _enact(self, now_ms: int, seat: int, command: Command, lapses: Sequence[Lapse], rest: bytes = b"") -> None:
        self._record(now_ms, seat, command, engine.enact(self._state, seat, command, self._chance), lapses, rest)

    def _record(
        self, now_ms: int, seat: int, command: Command | None, events: list[Event], lapses: Sequence[Lapse], rest: bytes
    ) -> None:
        """`rest` is any further fields, encoded."""
        state = self._state
        given = _FROM_THE_HOST if command is None else codec.command_bytes(seat, command)
        waiting = codec.waiting_bytes(state.waiting, state.actor)
        if self._unprompted_lapses:
            lapses = [*self._take_unprompted_lapses(seat), *lapses]
        defaults = GameRecord(lapses=lapses).SerializeToString() if lapses else b""
        body = b"".join((codec.time_bytes(now_ms), given, codec.events_bytes(events), waiting, defaults, rest))
        if state.outcome is None:
            self._write(self.id, self._chain.link(body))
        else:
            self._check_invariants()
            self._close(body, "")

    def _check_invariants(self) -> None:
        if violation := self._invariants.first_violation(self._state):
            raise RuntimeError(f"an invariant is broken: {violation}")

    def halt(self, now_ms: int, reason: str) -> None:
        _logger.error("Game %s is halted: %s", self.id, reason, extra={"game": self.id})
        HALTED_GAMES.inc()
        self.stop(now_ms, reason)

    def stop(self, now_ms: int, reason: str) -> None:
        """Ends the game without a result."""
        self._close(GameRecord(time_ms=now_ms, seat=HOST).SerializeToString(), reason)

    def _close(self, body: bytes, halt_reason: str) -> None:
        closing = GameClosing(dice_secret=self._setup.secret, halt_reason=halt_reason)
        closing.renewed_secrets.extend(self._renewed_secrets)
        self._write(self.id, self._chain.link(body + GameRecord(closing=closing).SerializeToString()))
        self._write(self.id, self._chain.seal(self._setup.key))
        self.over, self.halt_reason = True, halt_reason
