"""The partition handler: holds one partition's tournaments, wakes them at their set times, and unloads idle ones."""

import asyncio
import heapq
from collections.abc import Callable, Coroutine, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from rentier.domain.tournament.placings import is_rated
from rentier.errors import RentierError
from rentier.platform.clock import Moment, StepDetector, steady_clock
from rentier.platform.log import Entry, EntryBatch
from rentier.platform.runtime.countdown import Countdown
from rentier.platform.runtime.idle import IdleDetector, is_far_off
from rentier.platform.runtime.lease import PartitionLease
from rentier.platform.runtime.progress import Streams
from rentier.platform.runtime.reading import UnreadableRecordError, decode, readable
from rentier.platform.slices import Steps, finish, free_in_slices, in_slices, result_at_once, result_in_slices
from rentier.platform.waits import wait_at_most
from rentier.records.ids import SINGLE, event_of
from rentier.tournament.aggregate import Host, TournamentAggregate
from rentier.tournament.creation import NewTournament
from rentier.tournament.large_fields import is_large
from rentier.tournament.ratings import History
from rentier.v1.certificate_pb2 import Certificate
from rentier.v1.storage_pb2 import UnloadedStream
from rentier.v1.tournament_pb2 import TournamentRecord

_T = TypeVar("_T")
_AWAIT_S = 2
# A longer log stays in memory, as reading it back for each result would cost more than that saves.
_LONGEST_UNLOADED = 1000
_MOST_UNLOADED_AT_ONCE = 200


class _Unloaded(NamedTuple):
    length: int
    countdowns: Sequence[Countdown] = ()  # none if an earlier owner unloaded it


class TournamentHandler:
    """Run `restoring` first."""

    def __init__(self, lease: PartitionLease, host: Host) -> None:
        self._lease, self._host, self._clock = lease, host, host.clock
        self._aggregates: dict[str, TournamentAggregate] = {}
        self._unloaded: dict[str, _Unloaded] = {}
        self._index, self._idle, self._takeover = (
            lease.index_of(lease.partition),
            IdleDetector(),
            Moment.now(host.clock),
        )
        self._to_unload: list[str] = []
        self._with_a_job: set[str] = set()
        self._to_spawn: list[Callable[[], Coroutine[None, None, None]]] = []
        # A heap, by the wall clock, in which only those that are also in `_set_for` count.
        self._alarms: list[tuple[int, str]] = []
        self._set_for: dict[str, int] = {}
        self._steps = StepDetector(host.clock)
        self._growth: dict[str, asyncio.Event] = {}
        for tournament_id, summary in self._index.unloaded():
            self._unloaded[tournament_id] = _Unloaded(summary.length)
            self._set_alarm(tournament_id, min(summary.due_ms, self._takeover.wall_ms + summary.wait_ms))

    def restoring(self, live: Streams) -> Iterator[None]:
        """Resumes the tournaments, a step at a time. It empties `live`."""
        for tournament_id in list(live):
            yield from self._resuming(tournament_id, live.pop(tournament_id))

    def _resuming(
        self, tournament_id: str, entries: Sequence[Entry], countdowns: Sequence[Countdown] = ()
    ) -> Iterator[None]:
        """With no `countdowns`, they are as if it had been resumed at the takeover."""
        if not entries:
            return
        aggregate = TournamentAggregate(tournament_id, self._host, self._write)
        records = (decode(TournamentRecord, self._lease.partition, entry) for entry in entries)
        try:
            yield from aggregate.resuming([entry.value for entry in entries], records, self._takeover.wall_ms)
        except UnreadableRecordError as error:
            error.report()
            return
        passed_ms = steady_clock() - self._takeover.steady_ms
        aggregate.countdowns = countdowns or [Countdown(x.left_ms() - passed_ms) for x in aggregate.countdowns]
        self._aggregates[tournament_id] = aggregate
        self._move_on(aggregate)

    async def prepare(self, batch: EntryBatch) -> None:
        ids = dict.fromkeys(event_of(entry.key) for entry in batch.entries)
        while any(tournament_id in self._unloaded for tournament_id in ids) or self._must_wait(batch):
            await self._load_each(ids)
            await self._lease.until(lambda: not self._must_wait(batch))

    def _must_wait(self, batch: EntryBatch) -> bool:
        """Whether it has a result for a tournament that is busy, which can only be with a long list of signups."""
        busy = [self._aggregates[tournament_id].state for tournament_id in self._with_a_job]
        return any(entry.key in state.in_play for state in busy for entry in batch.entries)

    def react(self, batch: EntryBatch) -> None:
        for certificate in readable(Certificate, batch):
            if aggregate := self._aggregates.get(certificate.table.tournament_id):
                aggregate.take(certificate)
                self._move_on(aggregate)

    def work(self) -> bool:
        """It is called at least once a second, which is exact enough for a round's start."""
        due: list[str] = []
        if self._steps.step_ms():
            due = list(self._aggregates | dict.fromkeys(self._set_for))
            self._alarms, self._set_for = [], {}
        while self._alarms and self._alarms[0][0] <= self._clock():
            due_ms, tournament_id = heapq.heappop(self._alarms)
            if self._set_for.get(tournament_id) == due_ms:
                del self._set_for[tournament_id]
                due.append(tournament_id)
        for aggregate in filter(None, map(self._aggregates.get, due)):
            self._move_on(aggregate)
        if unloaded := [tournament_id for tournament_id in due if tournament_id in self._unloaded]:
            self._lease.spawn(self._load_each(unloaded))
        while self._to_spawn:
            self._lease.spawn(self._to_spawn.pop()())
        return self._unload_the_idle()

    def _unload_the_idle(self) -> bool:
        """Says whether more are left."""
        self._to_unload += self._idle.idle_among(self._aggregates)
        for _ in range(min(_MOST_UNLOADED_AT_ONCE, len(self._to_unload))):
            id_ = self._to_unload.pop()
            aggregate = None if id_ in self._with_a_job else self._aggregates.get(id_)
            due_ms = self._set_for.get(id_, 0)
            wait_ms = due_ms and due_ms - self._clock()
            if aggregate and aggregate.state.length <= _LONGEST_UNLOADED and (not due_ms or is_far_off(wait_ms)):
                del self._aggregates[id_]
                self._unloaded[id_] = _Unloaded(length := aggregate.state.length, aggregate.countdowns)
                self._index.unload(id_, UnloadedStream(wait_ms=wait_ms, due_ms=due_ms, length=length))
        return bool(self._to_unload)

    async def _load(self, tournament_id: str) -> None:
        while unloaded := self._unloaded.get(tournament_id):
            await self._lease.durable()
            entries = (await self._index.read([tournament_id])).get(tournament_id, [])
            if self._unloaded.get(tournament_id) is unloaded:  # or else another call has been quicker
                del self._unloaded[tournament_id]
                finish(self._resuming(tournament_id, entries, unloaded.countdowns))

    async def _load_each(self, tournament_ids: Iterable[str]) -> None:
        async for tournament_id in in_slices(tournament_ids):
            await self._load(tournament_id)

    def open(self, new: NewTournament, secret: bytes, history: History) -> None:
        aggregate = TournamentAggregate(new.tournament_id, self._host, self._write)
        aggregate.begin(new, secret, history)
        self._aggregates[aggregate.id] = aggregate
        self._move_on(aggregate)

    async def change(self, tournament_id: str, step: Callable[[TournamentAggregate], _T]) -> _T | None:
        """None if the tournament is not in play. Even a refusal waits until ownership of the partition is confirmed."""
        while tournament_id in self._unloaded or tournament_id in self._with_a_job:
            await self._load(tournament_id)
            await self.until_no_job(tournament_id)
        try:
            if tournament_id not in self._aggregates:
                return None
            answer = step(self._aggregates[tournament_id])
            self._move_on(self._aggregates[tournament_id])
            await self.until_no_job(tournament_id)
            return answer
        finally:
            await self._lease.confirm_ownership()

    async def change_in_steps(
        self, tournament_id: str, steps_of: Callable[[TournamentAggregate], Steps[_T]], signups: int
    ) -> _T | None:
        """As `change`. With many signups it is done as a job."""
        if not is_large(signups):
            return await self.change(tournament_id, lambda aggregate: result_at_once(steps_of(aggregate)))
        outcome: _T | RentierError | None = None

        async def job(aggregate: TournamentAggregate) -> None:
            nonlocal outcome
            try:
                outcome = await result_in_slices(steps_of(aggregate))
            except RentierError as refusal:
                outcome = refusal

        await self.change(tournament_id, lambda aggregate: aggregate.start_job(partial(job, aggregate)))
        if isinstance(outcome, RentierError):
            raise outcome
        return outcome

    def may_be_rated(self, tournament_id: str) -> bool:
        aggregate = self._aggregates.get(tournament_id)
        return aggregate is None or tournament_id in self._with_a_job or is_rated(aggregate.state.opening)

    async def until_no_job(self, tournament_id: str) -> None:
        await self._lease.until(lambda: tournament_id not in self._with_a_job)

    async def length_past(self, tournament_id: str, known: int) -> int | None:
        """Waits a moment for the log to be longer than that. None if the tournament is not in play."""
        if (length := self._length_of(tournament_id)) is not None and length <= known:
            await wait_at_most(_AWAIT_S, self._growth.setdefault(tournament_id, asyncio.Event()).wait())
        answer = self._length_of(tournament_id)
        await (self._lease.confirm_ownership() if length is None else self._lease.durable())
        return answer

    def _length_of(self, tournament_id: str) -> int | None:
        if aggregate := self._aggregates.get(tournament_id):
            return aggregate.length
        return unloaded.length if (unloaded := self._unloaded.get(tournament_id)) else None

    def _write(self, tournament_id: str, entry: bytes) -> None:
        self._lease.add(tournament_id, entry)
        if growth := self._growth.pop(tournament_id, None):
            growth.set()

    def _move_on(self, aggregate: TournamentAggregate) -> None:
        had_games = bool(aggregate.state.in_play)
        due_ms = aggregate.move_on()
        if aggregate.is_busy:
            if aggregate.id not in self._with_a_job:
                self._with_a_job.add(aggregate.id)
                self._spawn_soon(partial(self._run_job, aggregate.id))
        elif aggregate.state.over:
            del self._aggregates[aggregate.id]
            self._set_for.pop(aggregate.id, None)
            if is_large(len(aggregate.state.entries)):
                self._spawn_soon(partial(free_in_slices, aggregate.state.parts()))
        else:
            self._idle.note_use(aggregate.id)
            self._set_alarm(aggregate.id, due_ms)
            if aggregate.state.terms.format == SINGLE and aggregate.state.in_play and not had_games:
                self._spawn_soon(partial(self._unload_once_stored, aggregate.id))

    async def _unload_once_stored(self, tournament_id: str) -> None:
        """A lone game's tournament has nothing to do until the game ends, and would be a third of its memory."""
        await self._lease.durable()
        self._to_unload.append(tournament_id)

    def _spawn_soon(self, job: Callable[[], Coroutine[None, None, None]]) -> None:
        """`work` spawns it, since a call may still come here when the lease has ended."""
        self._to_spawn.append(job)
        self._lease.wake()

    async def _run_job(self, tournament_id: str) -> None:
        aggregate = self._aggregates[tournament_id]
        await aggregate.run_job()
        self._with_a_job.remove(tournament_id)
        self._move_on(aggregate)
        del aggregate  # if it is over, it is being freed in slices
        await self._lease.confirm_ownership()  # this wakes those who wait for the job, even if it has written nothing

    def _set_alarm(self, tournament_id: str, due_ms: int) -> None:
        if 0 < due_ms < self._set_for.get(tournament_id, due_ms + 1):
            self._set_for[tournament_id] = due_ms
            heapq.heappush(self._alarms, (due_ms, tournament_id))
