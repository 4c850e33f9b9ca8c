"""The partition handler: holds one partition's tournaments, wakes them at their set times, and unloads idle ones."""

import asyncio
import heapq
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeVar

from rentier.platform.clock import Moment, StepDetector, steady_clock
from rentier.platform.log import Entry, EntryBatch
from rentier.platform.runtime.countdown import Countdown
from rentier.platform.runtime.idle import IdleDetector, is_far_off
from rentier.platform.runtime.lease import PartitionLease
from rentier.platform.runtime.progress import Streams
from rentier.platform.runtime.reading import readable, whole_stream
from rentier.platform.slices import in_slices
from rentier.records.ids import event_of
from rentier.tournament.aggregate import Host, TournamentAggregate
from rentier.tournament.creation import NewTournament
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
    def __init__(self, lease: PartitionLease, host: Host, live: Streams) -> None:
        self._lease, self._host, self._clock = lease, host, host.clock
        self._aggregates: dict[str, TournamentAggregate] = {}
        self._unloaded: dict[str, _Unloaded] = {}
        self._index, self._idle, self._takeover = (
            lease.index_of(lease.partition),
            IdleDetector(),
            Moment.now(host.clock),
        )
        self._to_unload: list[str] = []
        # A heap, by the wall clock, in which only those that are also in `_set_for` count.
        self._alarms: list[tuple[int, str]] = []
        self._set_for: dict[str, int] = {}
        self._steps = StepDetector(host.clock)
        self._growth: dict[str, asyncio.Event] = {}
        for tournament_id, summary in self._index.unloaded():
            self._unloaded[tournament_id] = _Unloaded(summary.length)
            self._set_alarm(tournament_id, min(summary.due_ms, self._takeover.wall_ms + summary.wait_ms))
        for tournament_id, entries in live.items():
            self._resume(tournament_id, entries)

    def _resume(self, tournament_id: str, entries: Sequence[Entry], countdowns: Sequence[Countdown] = ()) -> None:
        """With no `countdowns`, they are as if it had been resumed at the takeover."""
        if records := whole_stream(TournamentRecord, self._lease.partition, entries):
            aggregate = self._aggregates[tournament_id] = TournamentAggregate(tournament_id, self._host, self._write)
            aggregate.resume([entry.value for entry in entries], records, self._takeover.wall_ms)
            passed_ms = steady_clock() - self._takeover.steady_ms
            aggregate.countdowns = countdowns or [Countdown(x.left_ms() - passed_ms) for x in aggregate.countdowns]
            self._move_on(aggregate)

    async def prepare(self, batch: EntryBatch) -> None:
        ids = dict.fromkeys(event_of(entry.key) for entry in batch.entries)
        while unloaded := [tournament_id for tournament_id in ids if tournament_id in self._unloaded]:
            await self._load_each(unloaded)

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
        return self._unload_the_idle()

    def _unload_the_idle(self) -> bool:
        """Says whether more are left."""
        self._to_unload += self._idle.idle_among(self._aggregates)
        for _ in range(min(_MOST_UNLOADED_AT_ONCE, len(self._to_unload))):
            aggregate = self._aggregates.get(id_ := self._to_unload.pop())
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
                self._resume(tournament_id, entries, unloaded.countdowns)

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
        await self._load(tournament_id)
        try:
            if (aggregate := self._aggregates.get(tournament_id)) is None:
                return None
            answer = step(aggregate)
            self._move_on(aggregate)
            return answer
        finally:
            await self._lease.confirm_ownership()

    async def length_past(self, tournament_id: str, known: int) -> int | None:
        """Waits a moment for the log to be longer than that. None if the tournament is not in play."""
        if (length := self._length_of(tournament_id)) is not None and length <= known:
            with suppress(TimeoutError):
                async with asyncio.timeout(_AWAIT_S):
                    await self._growth.setdefault(tournament_id, asyncio.Event()).wait()
        answer = self._length_of(tournament_id)
        await (self._lease.confirm_ownership() if length is None else self._lease.durable())
        return answer

    def _length_of(self, tournament_id: str) -> int | None:
        if aggregate := self._aggregates.get(tournament_id):
            return aggregate.state.length
        return unloaded.length if (unloaded := self._unloaded.get(tournament_id)) else None

    def _write(self, tournament_id: str, entry: bytes) -> None:
        self._lease.add(tournament_id, entry)
        if growth := self._growth.pop(tournament_id, None):
            growth.set()

    def _move_on(self, aggregate: TournamentAggregate) -> None:
        due_ms = aggregate.move_on()
        if aggregate.state.over:
            del self._aggregates[aggregate.id]
            self._set_for.pop(aggregate.id, None)
        else:
            self._idle.note_use(aggregate.id)
            self._set_alarm(aggregate.id, due_ms)

    def _set_alarm(self, tournament_id: str, due_ms: int) -> None:
        if 0 < due_ms < self._set_for.get(tournament_id, due_ms + 1):
            self._set_for[tournament_id] = due_ms
            heapq.heappush(self._alarms, (due_ms, tournament_id))
