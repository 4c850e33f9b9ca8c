"""A projection's own tables: how far it has read, and which streams it has had to stop."""

from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import (
    BigInteger,
    Column,
    ColumnElement,
    Connection,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    bindparam,
    select,
)

from rentier.platform.log import Partition
from rentier.platform.runtime.columns import Text
from rentier.platform.runtime.reading import UnreadableRecordError


class Offsets:
    """`source` names the log. Offsets from another source are ignored."""

    def __init__(self, name: str, source: str, partitions: Sequence[Partition]) -> None:
        self._name, self._source, self._partitions = name, source, partitions
        self._own = MetaData()
        self._offsets = self._table("offsets", Column("offset", BigInteger, nullable=False), Column("source", Text))
        self._stops = self._table("stops", Column("offset", BigInteger, primary_key=True), Column("key", LargeBinary))
        self.tables = [self._offsets, self._stops]
        # These run for every batch or query, and building one costs more than running it.
        offsets, stops = self._offsets, self._stops
        self._positions = select(offsets).where(offsets.c.source == source)
        self._position = select(offsets.c.offset).where(_at(offsets), offsets.c.source == source)
        self._move = offsets.update().where(_at(offsets)).values(offset=bindparam("to"))
        self._all_stops = select(stops).order_by(stops.c.offset.desc())
        self._stops_at = self._all_stops.where(_at(stops))

    def _table(self, suffix: str, offset: Column[int], other: Column[str] | Column[bytes]) -> Table:
        place = (Column("topic", Text, primary_key=True), Column("partition", Integer, primary_key=True))
        return Table(f"{self._name}_{suffix}", self._own, *place, offset, other)

    def load(self, connection: Connection) -> dict[Partition, int]:
        """Empty unless the tables were made from this source."""
        rows = connection.execute(self._positions)
        stored = {Partition(row.topic, row.partition): row.offset for row in rows}
        return stored if set(stored) == set(self._partitions) else {}

    def position(self, connection: Connection, partition: Partition) -> int | None:
        position: int | None = connection.scalar(self._position, _place(partition))
        return position

    def move(self, connection: Connection, partition: Partition, offset: int) -> None:
        connection.execute(self._move, _place(partition) | {"to": offset})

    def stop_stream(self, error: UnreadableRecordError, connection: Connection) -> None:
        place = {"topic": error.partition.topic, "partition": error.partition.number, "offset": error.offset}
        connection.execute(self._stops.delete().filter_by(**place))  # another instance may have met it too
        connection.execute(self._stops.insert(), place | {"key": error.key.encode()})

    def stops_in(self, connection: Connection, partition: Partition) -> dict[str, int]:
        return {key: e.offset for key, e in _stopped(connection.execute(self._stops_at, _place(partition))).items()}

    def stopped_streams(self, connection: Connection) -> dict[str, UnreadableRecordError]:
        return _stopped(connection.execute(self._all_stops))

    def start(self, connection: Connection) -> None:
        """In a new set of tables."""
        rows = [{"topic": p.topic, "partition": p.number, "offset": 0} for p in self._partitions]
        connection.execute(self._offsets.insert().values(source=self._source), rows)


def _at(table: Table) -> ColumnElement[bool]:
    return (table.c.topic == bindparam("in_topic")) & (table.c.partition == bindparam("number"))


def _place(partition: Partition) -> dict[str, str | int]:
    return {"in_topic": partition.topic, "number": partition.number}


def _stopped(rows: Iterable[Any]) -> dict[str, UnreadableRecordError]:
    found = [UnreadableRecordError(Partition(row.topic, row.partition), row.offset, row.key.decode()) for row in rows]
    return {error.key: error for error in found}
