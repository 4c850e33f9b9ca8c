"""Where projections are kept."""

import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Protocol, TypeVar

from sqlalchemy import URL, Connection, create_engine
from sqlalchemy.exc import DBAPIError

from rentier.errors import DamagedProjectionError
from rentier.log.sqlite_errors import is_damage, storage_error

_T = TypeVar("_T")
_LOCK_WAIT_S = 30


class Database(Protocol):
    """Runs a function in one transaction. A failure of the database is a `StorageError`."""

    async def read(self, query: Callable[[Connection], _T]) -> _T: ...

    async def write(self, owner: str, change: Callable[[Connection], _T]) -> _T:
        """No other change with the same `owner` runs meanwhile, in any process."""


class SqliteDatabase:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._engine = create_engine(URL.create("sqlite", database=str(path)), creator=self._connect)

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self._path, timeout=_LOCK_WAIT_S, isolation_level=None)
        connection.execute("PRAGMA journal_mode = WAL")
        # A power cut may cost the last transactions, which the log then supplies again.
        connection.execute("PRAGMA synchronous = NORMAL")
        return connection

    async def read(self, query: Callable[[Connection], _T]) -> _T:
        return self._run("BEGIN", query)

    async def write(self, owner: str, change: Callable[[Connection], _T]) -> _T:
        return self._run("BEGIN IMMEDIATE", change)

    def close(self) -> None:
        self._engine.dispose()

    def _run(self, begin: str, work: Callable[[Connection], _T]) -> _T:
        try:
            with self._engine.begin() as connection:
                connection.exec_driver_sql(begin)
                return work(connection)
        except DBAPIError as error:
            if isinstance(error.orig, sqlite3.Error) and not is_damage(error.orig):
                raise storage_error(error.orig, self._path) from error
            sentence = f"{self._path} is damaged ({error.orig}); `rentier rebuild` makes it anew."
            raise DamagedProjectionError(sentence) from error
