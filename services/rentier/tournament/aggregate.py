"""Decides which records one live tournament writes next. The records of one step are stored together."""

import logging
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from rentier.domain.pairing.competition import Round
from rentier.domain.pairing.plan import PAIRING_VERSION
from rentier.domain.tournament import TournamentState, next_records
from rentier.domain.tournament.holds import hold_on, missing_key
from rentier.domain.tournament.placings import placings
from rentier.errors import ConflictError, UnavailableError
from rentier.platform.clock import Clock
from rentier.platform.runtime.countdown import Countdown
from rentier.platform.slices import Steps, finish, result_at_once, run_in_slices
from rentier.records.chain import Chain
from rentier.records.codec import FORMAT_VERSION
from rentier.records.dice import commitment_to
from rentier.records.keys import HostKey, Keyring
from rentier.records.restores import renewed_secret
from rentier.tournament import act_checks, entry_checks, large_fields
from rentier.tournament.creation import NewTournament
from rentier.tournament.entries import EntrantAdmission
from rentier.tournament.entry_checks import NewEntrant
from rentier.tournament.ratings import History
from rentier.tournament.tags import Tagger
from rentier.v1 import tournament_pb2 as log
from rentier.v1.act_pb2 import Act, Signup
from rentier.v1.certificate_pb2 import Certificate
from rentier.v1.edition_pb2 import Edition
from rentier.v1.game_pb2 import Seat
from rentier.v1.tournament_pb2 import Placed, TableDecided, TournamentRecord
from rentier.v1.tournament_service_pb2 import AddEntrantResponse, DirectResponse, SignupMatch

_logger = logging.getLogger(__name__)


class Host(NamedTuple):
    keys: Keyring
    clock: Clock
    games_at_once: int  # of one tournament of bots


class TournamentAggregate:
    """Give it `begin` or `resuming` first, and `move_on` after anything else.

    With a large field, the opening, a round's start and the close are too long for one step, and so is a long list of
    signups. The aggregate is then busy, and must be given nothing but `run_job`.
    """

    state: TournamentState
    _admission: EntrantAdmission

    def __init__(self, tournament_id: str, host: Host, write: Callable[[str, bytes], None]) -> None:
        self.id = tournament_id
        self._keys, self._clock, self._games_at_once = host
        self._write, self._chain = write, Chain(tournament_id)
        self._expiry = self._protest_time = Countdown(0)
        self._earliest_ms = 0  # for the time of a record that has fallen due, which an audit holds to that moment
        self._job: Callable[[], Awaitable[None]] | None = None
        self._held: list[bytes] | None = None  # the job's records, which are written when it ends

    @property
    def is_busy(self) -> bool:
        return self._job is not None

    @property
    def length(self) -> int:
        """How many records it has written."""
        return self.state.length - len(self._held or ())

    async def run_job(self) -> None:
        """If it fails or is cancelled, nothing of it is written, and the aggregate stays busy for good."""
        assert self._job
        await self._job()
        held, self._held, self._job = self._held, None, None
        for entry in held or ():
            self._write(self.id, entry)

    def begin(self, new: NewTournament, secret: bytes, history: History) -> None:
        key, commitment = self._keys.find(new.host_key) if new.host_key else self._keys.current, commitment_to(secret)
        if key is None:
            raise UnavailableError(f"The tournament service lacks the host key {new.host_key.hex()}.")
        if new.admission is None and large_fields.is_large(len(new.entrants)):
            self.start_job(lambda: run_in_slices(self._admitting(new.entrants, history)))
        opening = log.TournamentOpening(
            format_version=FORMAT_VERSION,
            pairing_version=PAIRING_VERSION,
            terms=new.terms,
            host_key=key.public,
            dice_commitment=commitment,
            wrapped_secret=key.mask(secret, commitment),
            seeded=new.secret is not None,
            admission=new.admission,
        )
        self.state = TournamentState(_without_the_board(self._append(TournamentRecord(opening=opening))))
        self._admission = EntrantAdmission(self.state, self._keys)
        self._expiry = Countdown(new.admission.expires_ms - self._clock() if new.admission else 0)
        if new.act:
            self._record(act=new.act)
        if not self.is_busy:
            self._admit(new.entrants, history)

    def resuming(
        self, entries: Sequence[bytes], records: Iterator[TournamentRecord], now_ms: int = 0
    ) -> Iterator[None]:
        """A step for each record. Its countdowns are set as of `now_ms`, if that is given."""
        self._chain, self.state = Chain(self.id, entries), TournamentState(first := _without_the_board(next(records)))
        self._admission = EntrantAdmission(self.state, self._keys)
        for record in records:
            self.state.apply(record)
            if large_fields.is_large(len(self.state.entries)):
                self._admission.update_index()
            yield
        if self._key() is None:
            _logger.error(missing_key(self.state), extra={"tournament": self.id})
        expires_ms, now_ms = self.state.opening.admission.expires_ms, now_ms or self._clock()
        self._expiry = Countdown.resumed(expires_ms - first.time_ms, expires_ms, now_ms)
        self._protest_time = Countdown.resumed(self.state.regulations.protest_ms, self._protests_due_ms, now_ms)

    @property
    def countdowns(self) -> Sequence[Countdown]:
        """All that it holds beside its records."""
        return self._expiry, self._protest_time

    @countdowns.setter
    def countdowns(self, countdowns: Sequence[Countdown]) -> None:
        self._expiry, self._protest_time = countdowns

    def move_on(self) -> int:
        """Does all that is due. Returns when more will be by the wall clock, or zero if that depends on something else.

        A round's set time follows the wall clock. The time for protests, and the time to start in, are spans.
        """
        if self.is_busy:
            return 0
        state, now_ms = self.state, self._clock()
        expires_ms = 0 if state.competition.round else state.opening.admission.expires_ms
        expiry_left_ms, protests_left_ms = self._expiry.left_ms() if expires_ms else 0, self._protests_left_ms(now_ms)
        if expires_ms and not expiry_left_ms and not state.over:
            with self._no_earlier_than(expires_ms):
                self._close("it did not start in time")
        while (waiting := state.to_seat or state.drawn) and self._has_room and not (state.paused or state.over):
            self._record(table_seated=next_records.late_seating(state, next(iter(waiting.values()))))
        while (hold := hold_on(state, now_ms, protests_open=protests_left_ms > 0)) is None:
            length = state.length
            with self._no_earlier_than(max(now_ms, 0 if protests_left_ms else self._protests_due_ms)):
                self._advance()  # a round of byes alone is over at once
            if state.length == length:  # a job has to do it, or the close waits for a host with the key
                return 0
        waits_ms = [left_ms for left_ms in (hold.due_ms - now_ms, protests_left_ms, expiry_left_ms) if left_ms > 0]
        return now_ms + min(waits_ms) if waits_ms and not state.over else 0

    @property
    def _protests_due_ms(self) -> int:
        protest_ms = self.state.regulations.protest_ms
        return self.state.last_result_ms + protest_ms if protest_ms else 0

    def _protests_left_ms(self, now_ms: int) -> int:
        """A round whose set time left room for protests is not put off by a restart."""
        start_ms = self.state.starts_ms.get(self.state.competition.round + 1, 0)
        return 0 if self._protests_due_ms <= start_ms <= now_ms else self._protest_time.left_ms()

    @contextmanager
    def _no_earlier_than(self, time_ms: int) -> Iterator[None]:
        self._earliest_ms = time_ms
        try:
            yield
        finally:
            self._earliest_ms = 0

    @property
    def _has_room(self) -> bool:
        """People who have come for a round are not kept waiting, unless their director says so."""
        state = self.state
        usual = 0 if state.has_people and state.terms.HasField("clock") else self._games_at_once
        return not 0 < (state.regulations.games_at_once or usual) <= len(state.in_play)

    def take(self, certificate: Certificate) -> None:
        """Counts a game once the bank service has certified it. One that it refuses is void."""
        if certificate.game_id in self.state.in_play:
            decided = TableDecided(
                game_id=certificate.game_id,
                final_hash=certificate.final_hash,
                ranking=certificate.ranking,
                worth=certificate.worth,
                void_reason=certificate.refusal,
                absent=certificate.absent,
            )
            self._record(table_decided=decided)

    def enter(self, player: Seat, history: History, known_elsewhere: bool) -> AddEntrantResponse:
        """A player who comes by themselves."""
        state = self.state
        if player.player_id not in state.number_of:
            entry_checks.require_room(state, 1, by_themselves=True)
            entry_checks.require_fit(state, player)
            if known_elsewhere and state.opening.admission.pseudonyms:
                raise entry_checks.only_by_code()
            self._admit([NewEntrant(player)], history)
        number = state.number_of[player.player_id]
        waits = not state.competition.round and len(state.entries) < state.opening.admission.seats
        return AddEntrantResponse(entrant=state.entries[number].entrant, number=number, waits_for_players=waits)

    def matching(self, signups: Sequence[Signup]) -> Steps[list[SignupMatch]]:
        return (yield from self._admission.matching(signups, self._tagger()))

    def direct(self, act: Act, history: History) -> DirectResponse:
        return result_at_once(self.directing(act, history))

    def directing(self, act: Act, history: History) -> Steps[DirectResponse]:
        """Only entering has more than one step."""
        state = self.state
        if repeated := act_checks.first_answer(state, act):
            return repeated
        if self._key() is None and not act.HasField("cancel"):
            raise ConflictError(missing_key(self.state), "KEY_MISSING")
        if not act_checks.changes_anything(state, act, self._clock()):
            return DirectResponse()
        if act.HasField("enter"):
            return (yield from self._entering(act, history))
        seq = self._chain.seq
        if act.HasField("advance"):
            self._advance(act)
            return DirectResponse(seq=seq)
        self._record(act=act)
        match act.WhichOneof("kind"):
            case "rule" | "correct" as kind:
                self._record(table_decided=next_records.ruled_result(state, getattr(act, kind), act.why))
            case "cancel":
                self._close(act.why)
        return DirectResponse(seq=seq)

    def _entering(self, act: Act, history: History) -> Steps[DirectResponse]:
        newcomers, updates = yield from self._admission.changes(act.enter, self._tagger())
        if not (newcomers or updates):
            return DirectResponse()
        seq = self._record(act=act).seq
        yield from self._admitting(newcomers, history)
        for update in updates:
            self._record(tags_updated=update)
            yield
        return DirectResponse(seq=seq, entered=len(newcomers))

    def _admit(self, entrants: Sequence[NewEntrant], history: History) -> None:
        finish(self._admitting(entrants, history))

    def _admitting(self, entrants: Sequence[NewEntrant], history: History) -> Iterator[None]:
        secret, tagger = self._secret(), self._tagger()
        return self._admission.admitting(entrants, secret, tagger, history, lambda each: self._record(entered=each))

    def _advance(self, act: Act | None = None) -> None:
        """Seats the next round, or closes after the last. `act` is the one that asks for it."""
        state = self.state
        if not state.competition.has_next_round and self._key() is None:
            return
        if large_fields.is_slow_to_advance(state):
            self.start_job(partial(self._advance_a_large_field, act, self._earliest_ms))
        elif state.competition.has_next_round:
            finish(self._seating(act, state.competition.pair()))
        else:
            finish(self._placing(act, placings(state)))
            self._close("")

    async def _advance_a_large_field(self, act: Act | None, earliest_ms: int) -> None:
        snapshot = await large_fields.snapshot_of(self.state)
        with self._no_earlier_than(earliest_ms):
            if self.state.competition.has_next_round:
                await run_in_slices(self._seating(act, await large_fields.pair(snapshot)))
            else:
                await run_in_slices(self._placing(act, (await large_fields.rank(snapshot))[0]))
                self._close("")

    def start_job(self, job: Callable[[], Awaitable[None]]) -> None:
        self._job, self._held = job, []

    def _seating(self, act: Act | None, paired: Round) -> Iterator[None]:
        if act:
            self._record(act=act)
        for record in next_records.next_round(self.state, paired):
            waits = record.HasField("table_seated") and not self._has_room
            self.state.apply(self._append(TournamentRecord(table_drawn=record.table_seated) if waits else record))
            yield
        facts = {"tournament": self.id, "round": self.state.competition.round, "tables": len(paired.tables)}
        _logger.info("A round is seated.", extra=facts)

    def _placing(self, act: Act | None, standings: Iterable[Placed]) -> Iterator[None]:
        if act:
            self._record(act=act)
        for placed in standings:
            self._record(placed=placed)
            yield

    def _close(self, cancel_reason: str) -> None:
        if (key := self._key()) is None:
            if cancel_reason:
                self._record(closing=log.TournamentClosing(cancel_reason=cancel_reason))
                self._put(self._chain.end_unsigned())
                facts = {"tournament": self.id}
                _logger.warning("A tournament is called off without its key, and has no seal.", extra=facts)
            return
        closing = log.TournamentClosing(dice_secret=self._secret(), cancel_reason=cancel_reason)
        closing.renewed_secrets.extend(renewed_secret(key, self.id, each.time_ms) for each in self.state.renewals)
        self._record(closing=closing)
        self._put(self._chain.seal(key))
        _logger.info("A tournament is over.", extra={"tournament": self.id})

    def _key(self) -> HostKey | None:
        return self._keys.find(self.state.opening.host_key)

    def _required_key(self) -> HostKey:
        if (key := self._key()) is None:
            raise UnavailableError(missing_key(self.state))
        return key

    def _tagger(self) -> Tagger:
        return Tagger(self._required_key(), self.id)

    def _secret(self) -> bytes:
        return self._required_key().mask(self.state.opening.wrapped_secret, self.state.opening.dice_commitment)

    def _record(self, **fact: object) -> TournamentRecord:
        record = self._append(TournamentRecord(**fact))  # type: ignore[arg-type]
        self.state.apply(record)
        if record.HasField("table_decided") and self.state.last_result_ms == record.time_ms:
            self._protest_time = Countdown(self.state.regulations.protest_ms)
        return record

    def _append(self, record: TournamentRecord) -> TournamentRecord:
        record.time_ms, seq, head = max(self._clock(), self._earliest_ms), self._chain.seq, self._chain.head
        self._put(self._chain.link(record.SerializeToString()))
        record.tournament_id, record.seq, record.previous_hash = self.id, seq, head
        return record

    def _put(self, entry: bytes) -> None:
        if self._held is None:
            self._write(self.id, entry)
        else:
            self._held.append(entry)


def _without_the_board(first: TournamentRecord) -> TournamentRecord:
    """Of an edition, which takes 20 kB when parsed, pairing needs only the sizes of its tables."""
    slim = TournamentRecord.FromString(first.SerializeToString())
    edition = slim.opening.terms.edition
    edition.CopyFrom(Edition(min_players=edition.min_players, max_players=edition.max_players))
    return TournamentRecord.FromString(slim.SerializeToString())  # a message frees nothing until it is dropped
