"""The partition handler: holds the live tournaments of one partition, and wakes them at their set times."""

import asyncio
import heapq
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from rentier.platform.clock import StepDetector
from rentier.platform.log import EntryBatch
from rentier.platform.runtime.lease import PartitionLease
from rentier.platform.runtime.progress import Streams
from rentier.platform.runtime.reading import readable, whole_stream
from rentier.tournament.aggregate import Host, TournamentAggregate
from rentier.tournament.creation import NewTournament
from rentier.tournament.ratings import History
from rentier.v1.certificate_pb2 import Certificate
from rentier.v1.tournament_pb2 import TournamentRecord

_T = TypeVar("_T")
_AWAIT_S = 2


class TournamentHandler:
    def __init__(self, lease: PartitionLease, host: Host, live: Streams) -> None:
        self._lease, self._host, self._clock = lease, host, host.clock
        self._aggregates: dict[str, TournamentAggregate] = {}
        # A heap, by the wall clock, in which only those that are also in `_set_for` count.
        self._alarms: list[tuple[int, str]] = []
        self._set_for: dict[str, int] = {}
        self._steps = StepDetector(host.clock)
        self._growth: dict[str, asyncio.Event] = {}
        for tournament_id, entries in live.items():
            if records := whole_stream(TournamentRecord, lease.partition, entries):
                aggregate = self._aggregates[tournament_id] = TournamentAggregate(tournament_id, host, self._write)
                aggregate.resume([entry.value for entry in entries], records)
                self._move_on(aggregate)

    def react(self, batch: EntryBatch) -> None:
        for certificate in readable(Certificate, batch):
            if aggregate := self._aggregates.get(certificate.table.tournament_id):
                aggregate.take(certificate)
                self._move_on(aggregate)

    def work(self) -> bool:
        """It is called at least once a second, which is exact enough for a round's start."""
        if self._steps.step_ms():
            self._alarms, self._set_for = [], {}
            for aggregate in list(self._aggregates.values()):
                self._move_on(aggregate)
        while self._alarms and self._alarms[0][0] <= self._clock():
            due_ms, tournament_id = heapq.heappop(self._alarms)
            if self._set_for.get(tournament_id) == due_ms:
                del self._set_for[tournament_id]
                self._move_on(self._aggregates[tournament_id])
        return False

    def open(self, new: NewTournament, secret: bytes, history: History) -> None:
        aggregate = TournamentAggregate(new.tournament_id, self._host, self._write)
        aggregate.begin(new, secret, history)
        self._aggregates[aggregate.id] = aggregate
        self._move_on(aggregate)

    async def change(self, tournament_id: str, step: Callable[[TournamentAggregate], _T]) -> _T | None:
        """None if the tournament is not in play. Even a refusal waits until ownership of the partition is confirmed."""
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
        aggregate = self._aggregates.get(tournament_id)
        if aggregate and aggregate.state.length <= known:
            with suppress(TimeoutError):
                async with asyncio.timeout(_AWAIT_S):
                    await self._growth.setdefault(tournament_id, asyncio.Event()).wait()
        length = aggregate.state.length if aggregate and not aggregate.state.over else None
        await (self._lease.durable() if aggregate else self._lease.confirm_ownership())
        return length

    def _write(self, tournament_id: str, entry: bytes) -> None:
        self._lease.add(tournament_id, entry)
        if growth := self._growth.pop(tournament_id, None):
            growth.set()

    def _move_on(self, aggregate: TournamentAggregate) -> None:
        due_ms = aggregate.move_on()
        if aggregate.state.over:
            del self._aggregates[aggregate.id]
            self._set_for.pop(aggregate.id, None)
        elif 0 < due_ms < self._set_for.get(aggregate.id, due_ms + 1):
            self._set_for[aggregate.id] = due_ms
            heapq.heappush(self._alarms, (due_ms, aggregate.id))
