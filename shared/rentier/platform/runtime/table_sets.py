"""Keeps several sets of one projection's tables in a database, so that one answers queries while another is filled.

A projection's code names its tables plainly, as `archive_games`. In the database that is `v3_1_archive_games`, for
version 3 of the projection and set 1. So two releases can share a database, and so can a set and its successor.
"""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any

from sqlalchemy import Connection, Engine, MetaData, Table, event, inspect

_RENAME = "rentier_rename"


class TableSets:
    """`tables` are in the order in which every transaction first uses them."""

    def __init__(self, name: str, version: int, tables: Sequence[Table]) -> None:
        self._version, self._tables = version, tables
        names = [table.name for table in tables] + [str(index.name) for table in tables for index in table.indexes]
        self._plain_name = re.compile(rf"\b(?:{'|'.join(names)})\b")
        # Release 0.1.0 stored the plain names.
        self._stored_name = re.compile(rf"(?:v(\d+)_(\d+)_)?({name}_.+)")

    def numbers(self, connection: Connection) -> list[int]:
        """Those of the sets that have all their tables, oldest first."""
        stored = self._stored(connection)
        numbers = {number for version, number in stored.values() if version == self._version}
        return sorted(n for n in numbers if all(self._prefix(n) + table.name in stored for table in self._tables))

    def use(self, connection: Connection, number: int) -> None:
        """The plain names mean this set, for the rest of the transaction."""
        connection.execution_options(**{_RENAME: partial(_renamed, self._plain_name, self._prefix(number))})

    def add(self, connection: Connection) -> None:
        """Makes an empty set, and uses it."""
        taken = (number for version, number in self._stored(connection).values() if version == self._version)
        self.use(connection, max(taken, default=0) + 1)
        for table in self._tables:
            table.create(connection)

    def others(self, connection: Connection, kept: Sequence[int], *, earlier_versions: bool = False) -> list[str]:
        """The names of the tables outside the `kept` sets. Dropping them in this order cannot deadlock with a query."""
        names = [
            name
            for name, (version, number) in self._stored(connection).items()
            if (version == self._version and number not in kept) or (earlier_versions and version < self._version)
        ]
        return sorted(names, key=lambda name: not name.endswith(self._tables[0].name))

    def drop(self, connection: Connection, names: Sequence[str]) -> None:
        connection.execution_options(**{_RENAME: None})
        for name in names:
            Table(name, MetaData()).drop(connection)

    def _prefix(self, number: int) -> str:
        return f"v{self._version}_{number}_"

    def _stored(self, connection: Connection) -> dict[str, tuple[int, int]]:
        """The version and the set of each of the projection's tables."""
        found = map(self._stored_name.fullmatch, inspect(connection).get_table_names())
        return {each[0]: (int(each[1] or 0), int(each[2] or 0)) for each in found if each}


@event.listens_for(Engine, "before_cursor_execute", retval=True)
def _rename(connection: Connection, cursor: Any, statement: str, parameters: Any, *_: Any) -> tuple[str, Any]:
    """Values travel as parameters, so only names are in the statement."""
    rename: Callable[[str], str] | None = connection.get_execution_options().get(_RENAME)
    return rename(statement) if rename else statement, parameters


@lru_cache(maxsize=512)
def _renamed(plain_name: re.Pattern[str], prefix: str, statement: str) -> str:
    return plain_name.sub(rf"{prefix}\g<0>", statement)
