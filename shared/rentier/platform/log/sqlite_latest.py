"""The compacted topics of the embedded log: one row for each key, and no trace of the values before it."""

import sqlite3
import zlib
from collections.abc import Sequence
from contextlib import closing

from rentier.platform.log import Entry, EntryBatch, Partition

SCHEMA = (
    # When SQLite moves a row it can leave a copy in the old page, even under secure_delete. What overflows a row's
    # page is never moved, and is zeroed when freed. So a page of padding comes before each value.
    """CREATE TABLE latest (
        id INTEGER PRIMARY KEY, partition_id INTEGER NOT NULL, key TEXT NOT NULL, crc INTEGER NOT NULL,
        padding BLOB, value BLOB, UNIQUE (partition_id, key))""",
    "CREATE INDEX deletions ON latest (id) WHERE value IS NULL",
)
# A deletion is kept for this many offsets, for those who follow.
DELETION_OFFSETS = 10_000
# A read ends with the row that brings it to either of these.
_ROWS_PER_READ, _BYTES_PER_READ = 1000, 1 << 20
BRIEF_WAIT_MS = 100


class Latest:
    """One partition, whose rows have ids from `base` on."""

    def __init__(self, db: sqlite3.Connection, partition_id: int, base: int) -> None:
        self._db, self._id, self._base = db, partition_id, base

    def store(self, end: int, entries: Sequence[tuple[str, bytes]]) -> bool:
        """Says whether a value was replaced."""
        [page_bytes], replaced = self._db.execute("PRAGMA page_size").fetchone(), 0
        for row_id, (key, value) in enumerate(entries, start=self._base + end):
            where = self._id, key
            replaced += self._db.execute("DELETE FROM latest WHERE partition_id = ? AND key = ?", where).rowcount
            row = (row_id, *where, _crc(row_id, key, value), page_bytes if value else 0, value or None)
            self._db.execute("INSERT INTO latest VALUES (?, ?, ?, ?, zeroblob(?), ?)", row)
        self._db.execute(
            "DELETE FROM latest INDEXED BY deletions WHERE value IS NULL AND id >= ? AND id < ?",
            (self._base, self._base + end - DELETION_OFFSETS),
        )
        return bool(replaced)

    def read(self, partition: Partition, start: int, stop: int) -> EntryBatch | None:
        """None if a row has been altered."""
        query = "SELECT id, crc, key, coalesce(value, x'') FROM latest WHERE id >= ? AND id < ? ORDER BY id"
        entries, size = list[Entry](), 0
        with closing(self._db.execute(query, (self._base + start, self._base + stop))) as rows:
            for row_id, crc, key, value in rows:
                if not isinstance(key, str) or not isinstance(value, bytes) or crc != _crc(row_id, key, value):
                    return None
                entries.append(Entry(row_id - self._base, key, value))
                size += len(value)
                if len(entries) == _ROWS_PER_READ or size >= _BYTES_PER_READ:
                    return EntryBatch(partition, start, entries[-1].offset + 1, entries)
        return EntryBatch(partition, start, stop, entries)


def empty_the_wal(db: sqlite3.Connection) -> bool:
    """Until then, old pages stay in both files. False if another process is in the way, which is not waited out."""
    [usual_ms] = db.execute("PRAGMA busy_timeout").fetchone()
    db.execute(f"PRAGMA busy_timeout = {BRIEF_WAIT_MS}")
    try:
        return not db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    finally:
        db.execute(f"PRAGMA busy_timeout = {usual_ms}")


def _crc(row_id: int, key: str, value: bytes) -> int:
    return zlib.crc32(value, zlib.crc32(row_id.to_bytes(8) + key.encode()))
