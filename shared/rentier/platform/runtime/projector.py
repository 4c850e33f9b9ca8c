"""Derives a service's tables from the log. Every table is made by a `Projector`."""

import asyncio
import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import aclosing
from dataclasses import dataclass
from enum import IntEnum
from functools import partial
from typing import TypeVar

from sqlalchemy import Connection, MetaData

from rentier.platform.log import EntryBatch, Log, Partition, partition_of, partitions_of, scan
from rentier.platform.runtime.database import Database
from rentier.platform.runtime.marks import IMPORTED, NOTE, has_any, unmarked
from rentier.platform.runtime.offsets import Offsets
from rentier.platform.runtime.pacer import Pacer
from rentier.platform.runtime.reading import UnreadableRecordError
from rentier.platform.runtime.splitting import PART_ENTRIES, in_parts
from rentier.platform.runtime.table_sets import TableSets

_T = TypeVar("_T")


@dataclass(frozen=True, kw_only=True)
class Projection:
    """Every table's name starts with `name` and an underscore. Raise `version` when a table or `apply` changes.

    `apply` may return True, to set `Projector.changed`. Then `note_imported` gets the offsets of any imported entries.
    Partitions are applied in no order. If `awaits` names a partition that holds the causes of a batch, that one is
    applied to its end first.
    `gap_s` is the time between the transactions of a busy partition, or the log's `read_gap_s` if that is longer. A
    query catches up by itself, without that wait.
    With `only_partition_of`, each topic lies wholly in the partition of that key, and no other is read.
    """

    name: str
    version: int
    reads: Sequence[str]
    only_partition_of: str = ""
    tables: MetaData
    apply: Callable[[Connection, EntryBatch], bool | None]
    awaits: Callable[[Connection, EntryBatch], Partition | None] = lambda connection, batch: None
    note_imported: Callable[[Connection, Partition, Sequence[int]], None] = lambda connection, partition, offsets: None
    gap_s: float = 1.0


class _Set(IntEnum):
    """An index into the sets of tables, oldest first. Except during a rebuild, both are the same set."""

    CURRENT = 0
    NEWEST = -1


class _TooEarlyError(Exception):
    def __init__(self, awaited: Partition, position: int) -> None:
        self.awaited, self.position = awaited, position


class Projector:
    """Stores rows and offsets in one transaction, so any number of instances may run, and be killed, at once.

    The oldest set of tables is the current one: it follows the log, and answers queries. A rebuild adds a set, fills
    it, and then drops the older one. Each transaction looks up which sets there are, so no process keeps that state.
    """

    def __init__(self, log: Log, database: Database, projection: Projection) -> None:
        self.name, self.version = projection.name, projection.version
        self.inputs = partitions_of(log, *projection.reads)
        if key := projection.only_partition_of:
            self.inputs = [partition_of(log, topic, key) for topic in projection.reads]
        self.positions: dict[Partition, int] = {}  # of the partitions that are followed here
        self.changed = asyncio.Event()  # set, and replaced, when `apply` has returned True in this process
        self._log, self._database, self._projection = log, database, projection
        self._owner = f"{self.name} {self.version}"  # another version's writes need not wait for this one's
        self._offsets = Offsets(self.name, log.identity, self.inputs)
        self._sets = TableSets(self.name, self.version, [*self._offsets.tables, *projection.tables.tables.values()])

    async def query(self, query: Callable[[Connection], _T], only: Partition | None = None) -> _T:
        """Reads tables that hold at least what the log, or `only` that partition, held when this was called."""
        ends = await self._log.ends(self.inputs)
        wanted = {only: ends[only]} if only else ends
        may_be_ahead = False  # tables that are ahead of the log may be from before it was restored

        def if_caught_up(connection: Connection) -> tuple[dict[Partition, int], list[_T]]:
            stored = self._load(_Set.CURRENT, connection)
            if not stored or not (may_be_ahead or all(offset <= ends[each] for each, offset in stored.items())):
                return {}, []
            return stored, [query(connection)] if all(stored[each] >= end for each, end in wanted.items()) else []

        while True:
            stored, answer = await self._database.read(if_caught_up)
            if answer:
                return answer[0]
            if not stored or not await self._advance_all(_Set.CURRENT, stored, wanted):
                wanted = await self.catch_up(only)
            may_be_ahead = True

    async def peek(self, query: Callable[[Connection], _T]) -> _T | None:
        """Reads the tables as they stand, without asking the log. None if they have yet to be made."""
        return await self._database.read(lambda db: query(db) if self._load(_Set.CURRENT, db) else None)

    def stopped_streams(self, connection: Connection) -> dict[str, UnreadableRecordError]:
        """For use in a query: the streams whose rows stop short, each at a record that cannot be read."""
        return self._offsets.stopped_streams(connection)

    async def catch_up(self, only: Partition | None = None) -> dict[Partition, int]:
        """Returns the ends that it reached."""
        while True:
            positions, ends = await self._positions_and_ends(_Set.CURRENT)
            ends = {only: ends[only]} if only else ends
            if await self._advance_all(_Set.CURRENT, positions, ends):
                return ends

    async def run(self, number: int) -> None:
        """Follows the partitions with this number until cancelled.

        No instance of an earlier version works beside the one that has partition 0, so that one drops their tables. It
        also finishes a rebuild that a crash has interrupted.
        """
        async with asyncio.TaskGroup() as group:
            if number == 0:
                group.create_task(self._tidy())
            share = [partition for partition in self.inputs if partition.number == number]
            await (self._follow(share) if share else asyncio.Future())

    async def begin_rebuild(self) -> None:
        """Adds an empty set of tables, in place of any that an earlier rebuild has left unfinished."""
        await self._database.write_schema(self._owner, partial(self._add_set, keep_current=True))

    async def finish_rebuild(self) -> None:
        """Fills the newest set, and makes it the current one. It can be cancelled, and then called again to go on."""
        backlog = math.inf
        while True:
            positions, ends = await self._positions_and_ends(_Set.NEWEST)
            # The log grows during each pass, and the first query after the switch has to read what it has gained.
            earlier, backlog = backlog, sum(end - positions[partition] for partition, end in ends.items())
            is_last = backlog <= PART_ENTRIES or backlog >= earlier
            is_filled = await self._advance_all(_Set.NEWEST, positions, ends)
            if is_last and is_filled and await self._database.write_schema(self._owner, partial(self._switch, ends)):
                return await self._drop_unused(earlier_versions=False)

    async def _follow(self, share: Sequence[Partition]) -> None:
        while True:
            positions, ends = await self._positions_and_ends(_Set.CURRENT)
            self.positions.update({partition: positions[partition] for partition in share})
            followed = {partition: ends[partition] for partition in share}
            if not await self._advance_all(_Set.CURRENT, positions, followed):
                continue
            pacer = Pacer(max(self._projection.gap_s, self._log.read_gap_s))
            async with aclosing(pacer.follow(self._log, followed)) as batches:
                async for batch in batches:
                    if not await self._store(_Set.CURRENT, batch):
                        break

    async def _tidy(self) -> None:
        await self._drop_unused(earlier_versions=True)
        if len(await self._database.read(self._sets.numbers)) > 1:
            await self.finish_rebuild()

    async def _drop_unused(self, *, earlier_versions: bool) -> None:
        """One table at a time, since other writes wait meanwhile."""

        def unused(connection: Connection) -> list[str]:
            return self._sets.others(connection, self._sets.numbers(connection), earlier_versions=earlier_versions)

        while await self._database.read(unused):
            await self._database.write_schema(self._owner, lambda db: self._sets.drop(db, unused(db)[:1]))

    def _switch(self, ends: Mapping[Partition, int], connection: Connection) -> bool:
        """A set that lacks one table is out of use. False if another rebuild has begun meanwhile."""
        stored = self._load(_Set.NEWEST, connection)
        if not stored or any(stored[partition] < end for partition, end in ends.items()):
            return False
        older = self._sets.others(connection, self._sets.numbers(connection)[-1:])
        self._sets.drop(connection, [name for name in older if name.endswith(self._offsets.tables[0].name)])
        return True

    def _add_set(self, connection: Connection, *, keep_current: bool) -> None:
        kept = self._sets.numbers(connection)[:1] if keep_current else []
        unwanted = self._sets.others(connection, kept)
        self._sets.add(connection)
        self._offsets.start(connection)
        self._sets.drop(connection, unwanted)

    def _use(self, which: _Set, connection: Connection) -> bool:
        if numbers := self._sets.numbers(connection):
            self._sets.use(connection, numbers[which])
        return bool(numbers)

    def _load(self, which: _Set, connection: Connection) -> dict[Partition, int]:
        """Uses that set, and returns its offsets. Empty if there is none, or it was made from another log."""
        return self._offsets.load(connection) if self._use(which, connection) else {}

    async def _advance_all(self, which: _Set, starts: Mapping[Partition, int], ends: Mapping[Partition, int]) -> bool:
        """False if the tables have been replaced meanwhile."""
        return all([await self._advance(which, partition, starts[partition], end) for partition, end in ends.items()])

    async def _advance(self, which: _Set, partition: Partition, position: int, end: int) -> bool:
        async for batch in scan(self._log, partition, position, end):
            async for part in in_parts(batch):
                if not await self._store(which, part):
                    return False
        return True

    async def _positions_and_ends(self, which: _Set) -> tuple[dict[Partition, int], dict[Partition, int]]:
        """Tables of another log, or from beyond the end of a restored one, are dropped."""
        stored = await self._database.read(partial(self._load, which))
        ends = await self._log.ends(self.inputs)

        def replace_unless_done(connection: Connection) -> dict[Partition, int]:
            if self._load(which, connection) == stored:
                self._add_set(connection, keep_current=False)
            return self._load(which, connection)

        while not stored or any(offset > ends[partition] for partition, offset in stored.items()):
            stored = await self._database.write_schema(self._owner, replace_unless_done)
            ends = await self._log.ends(self.inputs)
        return stored, ends

    async def _store(self, which: _Set, batch: EntryBatch) -> bool:
        """False if the tables are behind the batch, having been replaced."""
        reached: dict[Partition, int] = {}
        while True:
            try:
                changed = await self._database.write(self._owner, partial(self._apply, which, batch, reached))
            except UnreadableRecordError as error:
                error.report()
                await self._database.write(self._owner, partial(self._stop_stream, which, error))
            except _TooEarlyError as early:
                end = reached[early.awaited] = await self._log.end(early.awaited)
                if not await self._advance(which, early.awaited, early.position, end):
                    return False
            else:
                if which is _Set.CURRENT and changed is not None:
                    self._note_stored(batch, changed)
                return changed is not None

    def _note_stored(self, batch: EntryBatch, changed: bool) -> None:
        if changed:
            self.changed.set()
            self.changed = asyncio.Event()
        if batch.partition in self.positions:
            self.positions[batch.partition] = max(self.positions[batch.partition], batch.stop)

    def _stop_stream(self, which: _Set, error: UnreadableRecordError, connection: Connection) -> None:
        if self._use(which, connection):
            self._offsets.stop_stream(error, connection)

    def _apply(
        self, which: _Set, batch: EntryBatch, reached: Mapping[Partition, int], connection: Connection
    ) -> bool | None:
        """Applies what no other instance has. Returns what `apply` does, or None if the tables are behind the batch."""
        if not self._use(which, connection):
            return None
        position, projection = self._offsets.position(connection, batch.partition), self._projection
        if position is None or position < batch.start:
            return None
        if position >= batch.stop:
            return False
        imported = []
        if has_any((IMPORTED, NOTE), batch):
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
