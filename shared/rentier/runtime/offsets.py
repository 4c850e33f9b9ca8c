"""A projection's own tables: how far it has read, and which streams it has had to stop."""

from collections.abc import Sequence

from sqlalchemy import (
    BigInteger,
    Column,
    ColumnElement,
    Connection,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    inspect,
    select,
)

from rentier.log import Partition
from rentier.runtime.columns import Text
from rentier.runtime.reading import UnreadableRecordError


class Offsets:
    """`source` names the log and the version of the projection. Offsets with another count for nothing."""

    def __init__(self, name: str, source: str, tables: MetaData, partitions: Sequence[Partition]) -> None:
        self._name, self._source, self._tables, self._partitions = name, source, tables, partitions
        self._own = MetaData()
        self._offsets = self._table("offsets", Column("offset", BigInteger, nullable=False), Column("source", Text))
        self._stops = self._table("stops", Column("offset", BigInteger, primary_key=True), Column("key", LargeBinary))

    def _table(self, suffix: str, offset: Column[int], other: Column[str] | Column[bytes]) -> Table:
        place = (Column("topic", Text, primary_key=True), Column("partition", Integer, primary_key=True))
        return Table(f"{self._name}_{suffix}", self._own, *place, offset, other)

    def load(self, connection: Connection) -> dict[Partition, int]:
        """Empty unless every table is there, and was made from this source."""
        if not {*self._own.tables, *self._tables.tables} <= set(inspect(connection).get_table_names()):
            return {}
        rows = connection.execute(select(self._offsets).where(self._offsets.c.source == self._source))
        stored = {Partition(row.topic, row.partition): row.offset for row in rows}
        return stored if set(stored) == set(self._partitions) else {}

    def position(self, connection: Connection, partition: Partition) -> int | None:
        offsets = self._offsets
        query = select(offsets.c.offset).where(_at(offsets, partition), offsets.c.source == self._source)
        position: int | None = connection.scalar(query)
        return position

    def move(self, connection: Connection, partition: Partition, offset: int) -> None:
        connection.execute(self._offsets.update().where(_at(self._offsets, partition)).values(offset=offset))

    def stop_stream(self, error: UnreadableRecordError, connection: Connection) -> None:
        place = {"topic": error.partition.topic, "partition": error.partition.number, "offset": error.offset}
        connection.execute(self._stops.delete().filter_by(**place))  # another copy may have met it too
        connection.execute(self._stops.insert(), place | {"key": error.key.encode()})

    def stops_in(self, connection: Connection, partition: Partition) -> dict[str, int]:
        return {key: e.offset for key, e in self._stopped(connection, _at(self._stops, partition)).items()}

    def stopped_streams(self, connection: Connection) -> dict[str, UnreadableRecordError]:
        return self._stopped(connection)

    def _stopped(self, connection: Connection, *where: ColumnElement[bool]) -> dict[str, UnreadableRecordError]:
        rows = connection.execute(select(self._stops).where(*where).order_by(self._stops.c.offset.desc()))
        found = [
            UnreadableRecordError(Partition(row.topic, row.partition), row.offset, row.key.decode()) for row in rows
        ]
        return {error.key: error for error in found}

    def start_afresh(self, connection: Connection) -> None:
        names = [name for name in inspect(connection).get_table_names() if name.startswith(f"{self._name}_")]
        # A query locks the offsets before any other table. Dropping them first too avoids a deadlock with it.
        for name in sorted(names, key=lambda name: name != self._offsets.name):
            Table(name, MetaData()).drop(connection)
        self._own.create_all(connection)
        self._tables.create_all(connection)
        rows = [{"topic": p.topic, "partition": p.number, "offset": 0} for p in self._partitions]
        connection.execute(self._offsets.insert().values(source=self._source), rows)


def _at(table: Table, partition: Partition) -> ColumnElement[bool]:
    return (table.c.topic == partition.topic) & (table.c.partition == partition.number)
