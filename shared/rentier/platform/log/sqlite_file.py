"""What every SQLite file needs: journal settings and a lock that lose no commit, and errors that name the cause."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rentier.errors import StorageError

LOCK_WAIT_S = 30


def use_wal(db: sqlite3.Connection) -> None:
    db.execute("PRAGMA fullfsync = ON")  # on macOS a plain fsync leaves the data in the drive's cache
    db.execute("PRAGMA journal_mode = WAL")


class WriteLock:
    """Hold it around each write transaction, with its commit, and around each checkpoint.

    SQLite lets go of its own write lock before the checkpoint that follows a commit. From 3.7.0 to 3.51.2, a commit
    of another process in that moment can make a later checkpoint skip pages (sqlite.org/wal.html#walresetbug).

    The lock is a transaction on an empty database beside the file. That waits and fails as the file's own lock does,
    and costs a fraction of a commit, where a `FileLock` costs a whole one.
    """

    def __init__(self, guarded: Path) -> None:
        self._path = guarded.resolve().with_name(f"{guarded.resolve().name}-lock")
        self._db: sqlite3.Connection | None = None

    @contextmanager
    def held(self, wait_s: float | None = None) -> Iterator[None]:
        if self._db is None:  # not sooner, so that reading makes no file
            self._db = sqlite3.connect(self._path, timeout=LOCK_WAIT_S, isolation_level=None, check_same_thread=False)
            self._db.execute("PRAGMA journal_mode = MEMORY")
        self._db.execute(f"PRAGMA busy_timeout = {round(1000 * (LOCK_WAIT_S if wait_s is None else wait_s))}")
        self._db.execute("BEGIN IMMEDIATE")
        try:
            yield
        finally:
            self._db.execute("ROLLBACK")

    def close(self) -> None:
        if self._db is not None:
            self._db.close()
            self._db = None


def is_damage(error: sqlite3.Error) -> bool:
    """A plain SQLITE_ERROR, from statements that are known to be good, means a table or a column has gone."""
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT)


def storage_error(error: sqlite3.Error, path: Path) -> StorageError:
    code = error.sqlite_errorcode & 0xFF
    if code == sqlite3.SQLITE_FULL:
        cause = f"The disk that holds {path} is full"
    elif code == sqlite3.SQLITE_IOERR:
        cause = f"{path} cannot be written, as the disk is full or failing"
    elif code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        cause = f"Another program keeps {path} locked"
    else:
        cause = f"{path} cannot be used ({error})"
    return StorageError(f"{cause}; nothing stored is lost, so put that right and run the same command again.")
