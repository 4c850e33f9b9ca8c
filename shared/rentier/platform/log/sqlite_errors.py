"""Turns SQLite's errors into ones that name the cause."""

import sqlite3
from pathlib import Path

from rentier.errors import StorageError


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
