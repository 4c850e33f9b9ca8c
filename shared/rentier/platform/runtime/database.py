"""The interface of the database that holds projections, and its SQLite implementation."""

import asyncio
import sqlite3
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path
from typing import Any, Protocol, TypeVar

from sqlalchemy import URL, Connection, create_engine
from sqlalchemy.exc import DBAPIError

from rentier.errors import DamagedProjectionError
from rentier.platform.log.sqlite_file import LOCK_WAIT_S, WriteLock, is_damage, storage_error, use_wal
from rentier.platform.slices import give_way_unless_busy

_T = TypeVar("_T")
_WAL_BYTES = 4 << 20


class Database(Protocol):
    """Runs a function in one transaction. A failure of the database is a `StorageError`."""

    async def read(self, query: Callable[[Connection], _T]) -> _T: ...

    async def write(self, owner: str, change: Callable[[Connection], _T]) -> _T:
        """No other change with the same `owner` runs meanwhile, in any process."""

    async def write_schema(self, owner: str, change: Callable[[Connection], _T]) -> _T:
        """As `write`, for a change that drops and makes tables. That can take seconds, and holds up no move."""


class SqliteDatabase:
    def __init__(self, path: Path) -> None:
        self._path, self._write_lock = path, WriteLock(path)
        self._engine = create_engine(URL.create("sqlite", database=str(path)), creator=self._connect)
        self._wal = path.resolve().with_name(f"{path.resolve().name}-wal")
        self._thread: asyncio.Future[Any] | None = None
        self._is_checkpointed = False  # the WAL then stays long until the next write

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self._path, timeout=LOCK_WAIT_S, isolation_level=None, check_same_thread=False)
        use_wal(connection)
        # A power cut may cost the last transactions, which the log then supplies again.
        connection.execute("PRAGMA synchronous = NORMAL")
        # Some builds of SQLite overwrite every page of a dropped table. Nothing that can be erased is kept here.
        connection.execute("PRAGMA secure_delete = FAST")
        # A WAL checkpoint syncs two files, so `write` does it in a thread. The file then shrinks to the limit again.
        connection.execute("PRAGMA wal_autocheckpoint = 0")
        connection.execute(f"PRAGMA journal_size_limit = {_WAL_BYTES}")
        return connection

    async def read(self, query: Callable[[Connection], _T]) -> _T:
        return self._run(nullcontext(), "BEGIN", query)

    async def write(self, owner: str, change: Callable[[Connection], _T]) -> _T:
        while self._is_thread_busy() or (self._is_wal_long() and not self._is_checkpointed):
            if self._is_thread_busy():
                await self._after_thread()
            else:
                await self._in_a_thread(self._checkpoint)
            await give_way_unless_busy()  # or all the writers that have waited would take one pass of the loop
        self._is_checkpointed = False
        return self._write(change)

    async def write_schema(self, owner: str, change: Callable[[Connection], _T]) -> _T:
        return await self._in_a_thread(partial(self._write, change))

    def close(self) -> None:
        self._engine.dispose()
        self._write_lock.close()

    def _is_wal_long(self) -> bool:
        return self._wal.exists() and self._wal.stat().st_size > _WAL_BYTES

    def _checkpoint(self) -> None:
        self._run(self._write_lock.held(), "PRAGMA wal_checkpoint(PASSIVE)", lambda connection: None)
        self._is_checkpointed = True

    def _is_thread_busy(self) -> bool:
        return self._thread is not None and not self._thread.done()

    async def _in_a_thread(self, work: Callable[[], _T]) -> _T:
        await self._after_thread()
        self._thread = thread = asyncio.get_running_loop().run_in_executor(None, work)
        try:
            return await asyncio.shield(thread)
        except asyncio.CancelledError:
            await asyncio.wait([thread])  # the caller may be about to close the database
            raise

    async def _after_thread(self) -> None:
        """Waiting for the file's lock instead would stop the event loop."""
        while self._thread and self._is_thread_busy():
            await asyncio.wait([self._thread])

    def _write(self, change: Callable[[Connection], _T]) -> _T:
        return self._run(self._write_lock.held(), "BEGIN IMMEDIATE", change)

    def _run(self, lock: AbstractContextManager[None], begin: str, work: Callable[[Connection], _T]) -> _T:
        try:
            with lock, self._engine.begin() as connection:
                connection.exec_driver_sql(begin).close()
                return work(connection)
        except (DBAPIError, sqlite3.Error) as error:
            cause = error.orig if isinstance(error, DBAPIError) else error
            if isinstance(cause, sqlite3.Error) and not is_damage(cause):
                raise storage_error(cause, self._path) from error
            sentence = f"{self._path} is damaged ({cause}); `rentier rebuild` makes it anew."
            raise DamagedProjectionError(sentence) from error
