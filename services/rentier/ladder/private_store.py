"""Reads and writes the topic `submissions` by key. Its table holds only offsets, so a deleted value leaves no copy."""

from collections.abc import Mapping
from functools import partial

from sqlalchemy import BigInteger, Column, Connection, MetaData, Table, select

from rentier.platform.log import LADDER_PARTITION_KEY, SUBMISSIONS, EntryBatch, Log, partition_of
from rentier.platform.log.offset_ranges import batches_over
from rentier.platform.runtime.columns import Text
from rentier.platform.runtime.database import Database
from rentier.platform.runtime.lease import PartitionLease
from rentier.platform.runtime.projector import Projection, Projector
from rentier.platform.runtime.writer import Writer, WriterConfig

_COMMIT_BYTES = 1 << 20
_TABLES = MetaData()
_offsets = Table(
    "submissions_keys", _TABLES, Column("key", Text, primary_key=True), Column("at", BigInteger, nullable=False)
)


class _Handler:
    def __init__(self, lease: PartitionLease) -> None:
        self.lease = lease

    def react(self, batch: EntryBatch) -> None:
        """It consumes no topic."""

    def work(self) -> bool:
        return False


class PrivateStore:
    """Any instance can read. Only the owner of the ladders' partition can write."""

    def __init__(self, log: Log, database: Database) -> None:
        async def set_up(lease: PartitionLease, _: object) -> _Handler:
            return _Handler(lease)

        self._log, self._partition = log, partition_of(log, SUBMISSIONS, LADDER_PARTITION_KEY)
        config = WriterConfig(writes=SUBMISSIONS, only_partition_of=LADDER_PARTITION_KEY, remembers=[], set_up=set_up)
        self.writer, self.projector = Writer(log, config), Projector(log, database, _OFFSETS)

    async def put(self, values: Mapping[str, bytes]) -> None:
        """They are durable when it returns, though not all at once. An empty value deletes its key."""
        lease, size = (await self.writer.handler_for(LADDER_PARTITION_KEY)).lease, 0
        for key, value in values.items():
            lease.add(key, value)
            if (size := size + len(value)) >= _COMMIT_BYTES:
                await lease.durable()
                size = 0
        await lease.durable()

    async def keys(self, prefix: str) -> list[str]:
        """In order."""
        return list(await self.projector.query(partial(_offsets_below, prefix)))

    async def get(self, prefix: str) -> dict[str, bytes]:
        """The value of each key that begins so, in order."""
        while True:
            offsets = await self.projector.query(partial(_offsets_below, prefix))
            wanted, found = set(offsets.values()), dict[str, bytes]()
            async for batch in batches_over(self._log, self._partition, [(at, at + 1) for at in wanted]):
                found.update((entry.key, entry.value) for entry in batch.entries if entry.offset in wanted)
            # A value that is missing has just been replaced or deleted. Only a replacement is worth reading.
            if len(found) == len(offsets) or offsets == await self.projector.query(partial(_offsets_below, prefix)):
                return dict(sorted(found.items()))


def _offsets_below(prefix: str, connection: Connection) -> dict[str, int]:
    query = select(_offsets).where(_offsets.c.key >= prefix, _offsets.c.key < f"{prefix}\x7f").order_by(_offsets.c.key)
    return {row.key: row.at for row in connection.execute(query)}


def _apply(connection: Connection, batch: EntryBatch) -> None:
    latest = {entry.key: entry for entry in batch.entries}
    connection.execute(_offsets.delete().where(_offsets.c.key.in_(list(latest))))
    if rows := [{"key": key, "at": entry.offset} for key, entry in latest.items() if entry.value]:
        connection.execute(_offsets.insert(), rows)


_OFFSETS = Projection(
    name="submissions",
    version=1,
    reads=[SUBMISSIONS],
    only_partition_of=LADDER_PARTITION_KEY,
    tables=_TABLES,
    apply=_apply,
)
