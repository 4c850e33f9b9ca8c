"""The one way in which a service derives tables from the log."""

from collections.abc import Callable, Sequence
from contextlib import aclosing
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from sqlalchemy import BigInteger, Column, Connection, Integer, MetaData, Table, Text, inspect, select

from rentier.log import Log, Page, Partition, partitions_of, scan
from rentier.runtime.database import Database

_T = TypeVar("_T")


@dataclass(frozen=True, kw_only=True)
class Projection:
    """Every table's name starts with `name` and an underscore. Raise `version` when a table or `apply` changes."""

    name: str
    version: int
    reads: Sequence[str]
    tables: MetaData
    apply: Callable[[Connection, Page], None]


class Projector:
    """Stores rows and offsets in one transaction, so any number of copies may run, and be killed, at once."""

    def __init__(self, log: Log, database: Database, projection: Projection) -> None:
        self.name = projection.name
        self._log, self._database, self._projection = log, database, projection
        self._partitions = partitions_of(log, *projection.reads)
        self._source = f"{log.identity}/{projection.version}"
        self._offsets = Table(
            f"{projection.name}_offsets",
            MetaData(),
            Column("topic", Text, primary_key=True),
            Column("partition", Integer, primary_key=True),
            Column("offset", BigInteger, nullable=False),
            Column("source", Text, nullable=False),
        )

    async def query(self, query: Callable[[Connection], _T], only: Partition | None = None) -> _T:
        """Reads tables that hold at least what the log, or `only` that partition, held when this was called."""
        await self.catch_up(only)
        return await self._database.read(query)

    async def catch_up(self, only: Partition | None = None) -> None:
        while not await self._reach_the_end(only):
            pass

    async def run(self) -> None:
        """Follows the log until cancelled."""
        while True:
            async with aclosing(self._log.follow(await self._positions())) as pages:
                async for page in pages:
                    if not await self._store(page):
                        break

    async def rebuild(self) -> None:
        await self._database.write(self.name, self._start_afresh)
        await self.catch_up()

    async def _reach_the_end(self, only: Partition | None) -> bool:
        for partition, position in (await self._positions()).items():
            if only not in (None, partition):
                continue
            async for page in scan(self._log, partition, position, await self._log.end(partition)):
                if not await self._store(page):
                    return False
        return True

    async def _positions(self) -> dict[Partition, int]:
        """Tables of another shape or another log, or from beyond the end of a restored one, are dropped."""
        stored = await self._database.read(self._stored_positions)
        if stored and all([offset <= await self._log.end(partition) for partition, offset in stored.items()]):
            return stored

        def replace_unless_done(connection: Connection) -> dict[Partition, int]:
            if self._stored_positions(connection) == stored:
                self._start_afresh(connection)
            return self._stored_positions(connection)

        return await self._database.write(self.name, replace_unless_done)

    def _stored_positions(self, connection: Connection) -> dict[Partition, int]:
        wanted = {self._offsets.name, *self._projection.tables.tables}
        if not wanted <= set(inspect(connection).get_table_names()):
            return {}
        rows = connection.execute(select(self._offsets).where(self._offsets.c.source == self._source))
        stored = {Partition(row.topic, row.partition): row.offset for row in rows}
        return stored if set(stored) == set(self._partitions) else {}

    def _start_afresh(self, connection: Connection) -> None:
        for name in inspect(connection).get_table_names():
            if name.startswith(f"{self.name}_"):
                Table(name, MetaData()).drop(connection)
        self._offsets.create(connection)
        self._projection.tables.create_all(connection)
        rows = [{"topic": p.topic, "partition": p.number, "offset": 0} for p in self._partitions]
        connection.execute(self._offsets.insert().values(source=self._source), rows)

    async def _store(self, page: Page) -> bool:
        return await self._database.write(self.name, partial(self._apply, page))

    def _apply(self, page: Page, connection: Connection) -> bool:
        """Applies what another copy has not. False if the tables are behind the page, having been started afresh."""
        columns = self._offsets.c
        here = (columns.topic == page.partition.topic) & (columns.partition == page.partition.number)
        position = connection.scalar(select(columns.offset).where(here, columns.source == self._source))
        if position is None or position < page.start:
            return False
        if position < page.stop:
            if position > page.start:
                page = page._replace(start=position, entries=[e for e in page.entries if e.offset >= position])
            self._projection.apply(connection, page)
            connection.execute(self._offsets.update().where(here).values(offset=page.stop))
        return True
