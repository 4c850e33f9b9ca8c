"""Derives a service's tables from the log. Every table is made by a `Projector`."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from contextlib import aclosing
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from sqlalchemy import Connection, MetaData

from rentier.platform.log import EntryBatch, Log, Partition, partitions_of, scan
from rentier.platform.runtime.database import Database
from rentier.platform.runtime.marks import IMPORTED, unmarked
from rentier.platform.runtime.offsets import Offsets
from rentier.platform.runtime.pacer import Pacer
from rentier.platform.runtime.reading import UnreadableRecordError
from rentier.platform.runtime.splitting import in_parts

_T = TypeVar("_T")


@dataclass(frozen=True, kw_only=True)
class Projection:
    """Every table's name starts with `name` and an underscore. Raise `version` when a table or `apply` changes.

    `apply` may return True, to set `Projector.changed`. Then `note_imported` gets the offsets of any imported entries.
    Partitions are applied in no order. If `awaits` names a partition that holds the causes of a batch, that one is
    applied to its end first.
    `gap_s` is the time between the transactions of a busy partition, or the log's `read_gap_s` if that is longer. A
    query catches up by itself, without that wait.
    """

    name: str
    version: int
    reads: Sequence[str]
    tables: MetaData
    apply: Callable[[Connection, EntryBatch], bool | None]
    awaits: Callable[[Connection, EntryBatch], Partition | None] = lambda connection, batch: None
    note_imported: Callable[[Connection, Partition, Sequence[int]], None] = lambda connection, partition, offsets: None
    gap_s: float = 1.0


class _TooEarlyError(Exception):
    def __init__(self, awaited: Partition, position: int) -> None:
        self.awaited, self.position = awaited, position


class Projector:
    """Stores rows and offsets in one transaction, so any number of instances may run, and be killed, at once."""

    def __init__(self, log: Log, database: Database, projection: Projection) -> None:
        self.name = projection.name
        self.inputs = partitions_of(log, *projection.reads)
        self.positions: dict[Partition, int] = {}  # of the partitions that are followed here
        self.changed = asyncio.Event()  # set, and replaced, when `apply` has returned True in this process
        self._log, self._database, self._projection = log, database, projection
        self._offsets = Offsets(self.name, f"{log.identity}/{projection.version}", projection.tables, self.inputs)

    async def query(self, query: Callable[[Connection], _T], only: Partition | None = None) -> _T:
        """Reads tables that hold at least what the log, or `only` that partition, held when this was called."""
        ends = await self._log.ends(self.inputs)
        wanted = {only: ends[only]} if only else ends
        may_be_ahead = False  # tables that are ahead of the log may be from before it was restored

        def if_caught_up(connection: Connection) -> tuple[dict[Partition, int], list[_T]]:
            stored = self._offsets.load(connection)
            if not stored or not (may_be_ahead or all(offset <= ends[each] for each, offset in stored.items())):
                return {}, []
            return stored, [query(connection)] if all(stored[each] >= end for each, end in wanted.items()) else []

        while True:
            stored, answer = await self._database.read(if_caught_up)
            if answer:
                return answer[0]
            if not stored or not await self._advance_all(stored, wanted):
                wanted = await self.catch_up(only)
            may_be_ahead = True

    async def peek(self, query: Callable[[Connection], _T]) -> _T | None:
        """Reads the tables as they stand, without asking the log. None if they have yet to be made."""
        return await self._database.read(lambda db: query(db) if self._offsets.load(db) else None)

    def stopped_streams(self, connection: Connection) -> dict[str, UnreadableRecordError]:
        """For use in a query: the streams whose rows stop short, each at a record that cannot be read."""
        return self._offsets.stopped_streams(connection)

    async def catch_up(self, only: Partition | None = None) -> dict[Partition, int]:
        """Returns the ends that it reached."""
        while True:
            positions, ends = await self._positions_and_ends()
            ends = {only: ends[only]} if only else ends
            if await self._advance_all(positions, ends):
                return ends

    async def run(self, number: int) -> None:
        """Follows the partitions with this number until cancelled."""
        share = [partition for partition in self.inputs if partition.number == number]
        while True:
            positions, ends = await self._positions_and_ends()
            self.positions.update({partition: positions[partition] for partition in share})
            followed = {partition: ends[partition] for partition in share}
            if not await self._advance_all(positions, followed):
                continue
            pacer = Pacer(max(self._projection.gap_s, self._log.read_gap_s))
            async with aclosing(pacer.follow(self._log, followed)) as batches:
                async for batch in batches:
                    if not await self._store(batch):
                        break

    async def drop(self) -> None:
        await self._database.write_schema(self.name, self._offsets.start_afresh)

    async def _advance_all(self, positions: Mapping[Partition, int], ends: Mapping[Partition, int]) -> bool:
        """False if the tables have been started afresh meanwhile."""
        return all([await self._advance(partition, positions[partition], end) for partition, end in ends.items()])

    async def _advance(self, partition: Partition, position: int, end: int) -> bool:
        async for batch in scan(self._log, partition, position, end):
            async for part in in_parts(batch):
                if not await self._store(part):
                    return False
        return True

    async def _positions_and_ends(self) -> tuple[dict[Partition, int], dict[Partition, int]]:
        """Tables of another shape or log, or from beyond the end of a restored one, are dropped."""
        stored = await self._database.read(self._offsets.load)
        ends = await self._log.ends(self.inputs)

        def replace_unless_done(connection: Connection) -> dict[Partition, int]:
            if self._offsets.load(connection) == stored:
                self._offsets.start_afresh(connection)
            return self._offsets.load(connection)

        while not stored or any(offset > ends[partition] for partition, offset in stored.items()):
            stored = await self._database.write_schema(self.name, replace_unless_done)
            ends = await self._log.ends(self.inputs)
        return stored, ends

    async def _store(self, batch: EntryBatch) -> bool:
        """False if the tables are behind the batch, having been started afresh."""
        reached: dict[Partition, int] = {}
        while True:
            try:
                changed = await self._database.write(self.name, partial(self._apply, batch, reached))
            except UnreadableRecordError as error:
                error.report()
                await self._database.write(self.name, partial(self._offsets.stop_stream, error))
            except _TooEarlyError as early:
                end = reached[early.awaited] = await self._log.end(early.awaited)
                if not await self._advance(early.awaited, early.position, end):
                    return False
            else:
                if changed:
                    self.changed.set()
                    self.changed = asyncio.Event()
                if changed is not None and batch.partition in self.positions:
                    self.positions[batch.partition] = max(self.positions[batch.partition], batch.stop)
                return changed is not None

    def _apply(self, batch: EntryBatch, reached: Mapping[Partition, int], connection: Connection) -> bool | None:
        """Applies what no other instance has. Returns what `apply` does, or None if the tables are behind the batch."""
        position, projection = self._offsets.position(connection, batch.partition), self._projection
        if position is None or position < batch.start:
            return None
        if position >= batch.stop:
            return False
        imported = [entry.offset for entry in batch.entries if entry.key.startswith(IMPORTED)]
        batch = unmarked(batch)
        stops = self._offsets.stops_in(connection, batch.partition)
        if position > batch.start or stops:
            fresh = [entry for entry in batch.entries if position <= entry.offset < stops.get(entry.key, batch.stop)]
            batch = batch._replace(start=position, entries=fresh)
        if awaited := projection.awaits(connection, batch):
            applied = self._offsets.position(connection, awaited) or 0
            if awaited not in reached or applied < reached[awaited]:
                raise _TooEarlyError(awaited, applied)
        changed = projection.apply(connection, batch)
        if imported:
            projection.note_imported(connection, batch.partition, imported)
        self._offsets.move(connection, batch.partition, batch.stop)
        return bool(changed)
