"""The embedded log: one SQLite file, which several processes may share."""

import asyncio
import secrets
import sqlite3
from collections import defaultdict
from collections.abc import AsyncGenerator, Collection, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from isal import isal_zlib as zlib  # the same format, in a quarter of the time

from rentier.errors import DamagedLogError, InputError, StorageError
from rentier.files import write_whole
from rentier.platform.log import (
    ACCOUNTS,
    ALL_TOPICS,
    COMPACTED,
    LADDER_TOPICS,
    TOPICS,
    Cut,
    Entry,
    EntryBatch,
    FencedError,
    Partition,
    Pause,
    partitions_of,
    sqlite_latest,
)
from rentier.platform.log.group_commit import GroupCommit
from rentier.platform.log.sqlite_file import LOCK_WAIT_S, WriteLock, is_damage, storage_error, use_wal
from rentier.platform.log.tail import Tail, numbered
from rentier.platform.slices import in_slices
from rentier.v1.storage_pb2 import Batch

_LAYOUT = 3
# It lacks the partitions of the ladder's topics. They read as empty, and the first claim adds them. So a command that
# only reads, such as a backup before an upgrade, leaves a log that the older release still opens.
_LAYOUT_WITHOUT_LADDERS = 2
_NEW_LOG_PARTITIONS = 4
_BATCH_ENTRIES = 256
# A read ends with the row that brings it to this many entries.
_READ_ENTRIES = 2000
# Appends by this process wake its readers at once. Only another process's have to be polled for.
_POLL_S = 0.1
_ERASE_AGAIN_S = 2
# A batch's row id is its partition's id above its first offset, so the table needs no index.
_OFFSET_BITS = 40

_SCHEMA = (
    "CREATE TABLE identity (id TEXT NOT NULL)",
    """CREATE TABLE partitions (
        id INTEGER PRIMARY KEY, topic TEXT NOT NULL, number INTEGER NOT NULL, epoch INTEGER NOT NULL DEFAULT 0,
        end_offset INTEGER NOT NULL DEFAULT 0, bookmark BLOB, UNIQUE (topic, number))""",
    "CREATE TABLE batches (id INTEGER PRIMARY KEY, crc INTEGER NOT NULL, data BLOB NOT NULL)",
    "CREATE TABLE checkpoints (partition_id INTEGER PRIMARY KEY, data BLOB NOT NULL)",
    *sqlite_latest.SCHEMA,
    f"PRAGMA user_version = {_LAYOUT}",
)


class SqliteLog:
    """It makes the file if there is none. The caller sees to it that no other process does so meanwhile."""

    commit_gap_s = 0.0
    read_gap_s = 0.05

    def __init__(self, path: Path, *, read_only: bool = False, new_identity: str = "") -> None:
        self._path, self._write_lock = path, WriteLock(path)
        # Each follower's positions, by the event that wakes it.
        self._readers: defaultdict[Partition, dict[asyncio.Event, Mapping[Partition, int]]] = defaultdict(dict)
        self._tails: defaultdict[Partition, Tail] = defaultdict(Tail)
        self._appends = GroupCommit(self._transaction)
        self._outside_changes = 0  # how many polls have found a commit of another process
        self._next_poll: asyncio.TimerHandle | None = None
        self._next_erasure: asyncio.TimerHandle | None = None
        with self._errors():
            if not path.exists():
                self._create(new_identity or secrets.token_hex(8))
            if not path.stat().st_size:
                raise self._damage("it is empty")  # SQLite would take it for a new database
            # To read beside a writer SQLite must make files, so a log with no -wal is declared to have no writer.
            mode = "mode=rw" if not read_only else "mode=ro" if Path(f"{path}-wal").exists() else "immutable=1"
            address = f"{path.absolute().as_uri()}?{mode}"
            self._db = sqlite3.connect(address, timeout=LOCK_WAIT_S, isolation_level=None, uri=True)
            try:
                self._open(read_only)
            except BaseException:
                self.close()
                raise

    def _create(self, identity: str) -> None:
        """The file appears whole or not at all, so that one without its tables can only be a damaged one."""
        if Path(f"{self._path}-wal").exists():
            raise self._damage("only its -wal file is left")
        with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
            for statement in _SCHEMA:
                db.execute(statement)
            db.execute("INSERT INTO identity VALUES (?)", (identity,))
            places = [(topic, number) for topic in ALL_TOPICS for number in range(_NEW_LOG_PARTITIONS)]
            db.executemany("INSERT INTO partitions (topic, number) VALUES (?, ?)", places)
            write_whole(self._path, db.serialize())

    def _open(self, read_only: bool) -> None:
        self._check_layout()
        self._load_partitions()
        if read_only:
            return
        use_wal(self._db)
        self._db.execute("PRAGMA synchronous = FULL")
        self._db.execute("PRAGMA secure_delete = ON")

    def _check_layout(self) -> None:
        layout = self._layout()
        if layout > _LAYOUT:
            raise InputError(f"The log {self._path} was written by a newer rentier.")
        if layout < 1:
            raise self._damage("it is not a rentier log")
        if layout < _LAYOUT_WITHOUT_LADDERS:
            raise InputError(
                f"The log {self._path} has layout {layout}, which is older than any release of rentier, and cannot be "
                "opened. It has not been changed; use another data folder."
            )

    def _layout(self) -> int:
        return int(self._db.execute("PRAGMA user_version").fetchone()[0])

    def _load_partitions(self) -> None:
        lacks_ladders = self._layout() == _LAYOUT_WITHOUT_LADDERS
        rows = self._db.execute("SELECT topic, number, id FROM partitions").fetchall()
        self._ids = {Partition(topic, number): id_ for topic, number, id_ in rows}
        self.partition_count = len({number for _, number in self._ids})
        to_add = [each for each in partitions_of(self, *LADDER_TOPICS) if lacks_ladders and each not in self._ids]
        # Every process chooses the same ids, whichever of them adds the rows.
        self._unstored_ids = dict(zip(to_add, count(max(self._ids.values(), default=0) + 1)))
        self._ids |= self._unstored_ids
        self.identity: str = str(self._db.execute("SELECT max(id) FROM identity").fetchone()[0])
        if not self._ids or set(self._ids) != set(partitions_of(self, *ALL_TOPICS)):
            raise self._damage("its list of partitions is incomplete")

    def _lacks_ladders(self) -> bool:
        """Ask before reading the partitions, since another process may add them at any time."""
        if self._unstored_ids and self._layout() != _LAYOUT_WITHOUT_LADDERS:
            self._unstored_ids = {}
        return bool(self._unstored_ids)

    def _add_ladder_topics(self) -> None:
        with self._transaction():
            if self._lacks_ladders():
                rows = [(id_, *partition) for partition, id_ in self._unstored_ids.items()]
                self._db.executemany("INSERT INTO partitions (id, topic, number) VALUES (?, ?, ?)", rows)
                self._db.execute(f"PRAGMA user_version = {_LAYOUT}")

    def close(self) -> None:
        if self._next_erasure:
            self._next_erasure.cancel()
        self._db.close()
        self._write_lock.close()

    def empty_the_wal(self) -> None:
        """The one file then holds everything. Closing the log does that too, but says nothing if it fails."""
        with self._errors(), self._write_lock.held():
            if not sqlite_latest.empty_the_wal(self._db):
                raise StorageError(f"Another program is reading {self._path}; stop it, and run the same command again.")

    async def claim(self, partition: Partition) -> "_Appender":
        if self._unstored_ids:
            self._add_ladder_topics()
        with self._transaction():
            self._db.execute("UPDATE partitions SET epoch = epoch + 1 WHERE id = ?", (self._ids[partition],))
            epoch, end = self._status(partition)
        self._announce(partition, (), end)  # the last owner's append may have been stored though it failed
        if end and partition.topic in COMPACTED:
            self._erase_replaced()  # its last owner may have died before it could
        return _Appender(self, partition, epoch)

    async def end(self, partition: Partition) -> int:
        with self._errors():
            return self._status(partition)[1]

    async def ends(self, partitions: Collection[Partition]) -> dict[Partition, int]:
        return {partition: await self.end(partition) for partition in partitions}

    async def cut(self) -> dict[Partition, Cut]:
        """One statement sees one moment. A longer transaction would keep the WAL from being emptied."""
        with self._errors():
            rows = {id_: [0, None] for id_ in self._unstored_ids.values() if self._lacks_ladders()}
            rows |= {id_: rest for id_, *rest in self._db.execute("SELECT id, end_offset, bookmark FROM partitions")}
        cuts = {}
        for partition in partitions_of(self, *TOPICS):
            end, stored = rows[self._ids[partition]]
            if not isinstance(end, int) or (bookmark := _unchecked(stored)) is None:
                raise self._damage(f"the end or the bookmark of {partition} is altered")
            cuts[partition] = Cut(end, bookmark)
        return cuts

    async def read(self, partition: Partition, start: int, stop: int) -> EntryBatch:
        if partition.topic in COMPACTED:
            with self._errors():
                latest = self._latest(partition).read(partition, start, stop)
            if latest is None:
                raise self._damage(f"an entry of {partition} is altered")
            return latest
        base = self._ids[partition] << _OFFSET_BITS
        with self._errors():
            rows = self._db.execute(
                """SELECT id, crc, data FROM batches
                WHERE id >= (SELECT max(id) FROM batches WHERE id <= ?) AND id < ? ORDER BY id""",
                (base + start, base + min(stop, start + _READ_ENTRIES)),
            ).fetchall()
        entries: list[Entry] = []
        for row_id, crc, data in rows:
            first, wanted = row_id - base, start + len(entries)
            if not 0 <= first <= wanted or not isinstance(data, bytes) or crc != _crc(row_id, data):
                break
            batch = Batch.FromString(zlib.decompress(data, wbits=-15))
            entries += numbered(first, batch.keys, batch.values)[wanted - first : stop - first]
        if not entries:
            raise self._damage(f"offset {start} of {partition} is missing or altered")
        return EntryBatch(partition, start, start + len(entries), entries)

    async def follow(
        self, positions: Mapping[Partition, int], pause: Pause | None = None
    ) -> AsyncGenerator[EntryBatch, None]:
        positions, appended = dict(positions), asyncio.Event()
        if not positions:
            await asyncio.Future()  # there is nothing to poll for
        for partition in positions:
            self._readers[partition][appended] = positions
        if self._next_poll is None:
            self._poll(None)
        changes_seen = -1
        try:
            while True:
                appended.clear()
                if changes_seen != self._outside_changes:
                    changes_seen = self._outside_changes
                    for partition, end in (await self.ends(positions)).items():
                        self._tails[partition].note((), end)
                unread = [each for each, position in positions.items() if position < self._tails[each].stop]
                caught_up = True
                for partition in unread:
                    batch = await self._next_batch(partition, positions[partition])
                    positions[partition] = batch.stop
                    caught_up &= batch.stop == self._tails[partition].stop
                    yield batch
                if pause and unread and caught_up:
                    await pause()
                await (appended.wait() if caught_up and not appended.is_set() else asyncio.sleep(0))
        finally:
            for partition in positions:
                del self._readers[partition][appended]
            if self._next_poll and not any(self._readers.values()):
                self._next_poll.cancel()
                self._next_poll = None

    async def _next_batch(self, partition: Partition, position: int) -> EntryBatch:
        tail = self._tails[partition]
        if entries := tail.since(position):
            return EntryBatch(partition, position, tail.stop, entries)
        return await self.read(partition, position, tail.stop)

    def _announce(self, partition: Partition, entries: Sequence[tuple[str, bytes]], end: int) -> None:
        """Tells this process's followers how far the partition reaches."""
        tail, readers = self._tails[partition], self._readers[partition]
        tail.drop_before(min((positions[partition] for positions in readers.values()), default=end))
        tail.note(entries, end)
        for appended in readers:
            appended.set()

    def _poll(self, last_version: int | None) -> None:
        """Wakes the followers if another process has committed."""
        version, followers = None, set[asyncio.Event]().union(*self._readers.values())
        with suppress(sqlite3.Error):  # the followers then meet it themselves, and raise it
            [version] = self._db.execute("PRAGMA data_version").fetchone()
        if version is None or version != last_version:
            self._outside_changes += 1
            for appended in followers:
                appended.set()
        self._next_poll = asyncio.get_running_loop().call_later(_POLL_S, self._poll, version)

    def _latest(self, partition: Partition) -> sqlite_latest.Latest:
        return sqlite_latest.Latest(self._db, self._ids[partition], self._ids[partition] << _OFFSET_BITS)

    def _erase_replaced(self) -> None:
        """Clears replaced values out of the files, now or as soon as that can be done."""
        if self._next_erasure:
            self._next_erasure.cancel()
        # The append has been stored, and must not seem to have failed.
        with suppress(sqlite3.Error), self._write_lock.held(sqlite_latest.BRIEF_WAIT_MS / 1000):
            if sqlite_latest.empty_the_wal(self._db):
                return
        self._next_erasure = asyncio.get_running_loop().call_later(_ERASE_AGAIN_S, self._erase_replaced)

    def _status(self, partition: Partition) -> tuple[int, int]:
        """The owner's epoch, and the end."""
        if partition in self._unstored_ids and self._lacks_ladders():
            return 0, 0
        query = "SELECT epoch, end_offset FROM partitions WHERE id = ?"
        row = self._db.execute(query, (self._ids[partition],)).fetchone()
        if row is None or not all(isinstance(value, int) for value in row):
            raise self._damage(f"the end of {partition} is unknown")
        return row[0], row[1]

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._errors(), self._write_lock.held():
            self._db.execute("BEGIN IMMEDIATE")
            with self._db:
                yield

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise self._damage(str(error)) if is_damage(error) else storage_error(error, self._path) from error
        except UnicodeDecodeError as error:
            raise self._damage("its schema cannot be read") from error

    def _damage(self, what: str) -> DamagedLogError:
        return DamagedLogError(f"The log {self._path} is damaged ({what}); restore it from a backup.")


def _crc(row_id: int, data: bytes) -> int:
    """SQLite checks no content itself."""
    return zlib.crc32(data, zlib.crc32(row_id.to_bytes(8)))


class _Appender:
    def __init__(self, log: SqliteLog, partition: Partition, epoch: int) -> None:
        self._log, self._partition, self._epoch = log, partition, epoch
        self._db, self._id = log._db, log._ids[partition]

    async def append(self, entries: Sequence[tuple[str, bytes]], bookmark: bytes) -> int:
        topic, replaced = self._partition.topic, False
        batches = [] if topic in COMPACTED else [data async for data in in_slices(_packed(entries))]

        def store() -> int:
            nonlocal replaced
            end = self._end_as_owner()
            if topic in COMPACTED:
                replaced = self._log._latest(self._partition).store(end, entries)
            else:
                self._store_batches(end, batches)
            end += len(entries)
            update = "UPDATE partitions SET end_offset = ?, bookmark = ? WHERE id = ?"
            self._db.execute(update, (end, _checked(bookmark), self._id))
            return end

        def announce(end: int) -> None:
            # What can be erased is not kept in memory either.
            self._log._announce(self._partition, () if topic in COMPACTED else entries, end)
            # A delivery's progress is replaced all the time, and can wait for SQLite's own checkpoints.
            if replaced and (topic == ACCOUNTS or not all(value for _, value in entries)):
                self._log._erase_replaced()

        return await self._log._appends.run(store, announce)

    async def bookmark(self) -> bytes:
        bookmark = self._load("SELECT bookmark FROM partitions WHERE id = ?")
        if bookmark is None:
            raise self._log._damage(f"the bookmark of {self._partition} is altered")
        return bookmark

    async def save_checkpoint(self, checkpoint: bytes) -> None:
        with self._log._transaction():
            self._end_as_owner()
            self._db.execute("INSERT OR REPLACE INTO checkpoints VALUES (?, ?)", (self._id, _checked(checkpoint)))

    async def checkpoint(self) -> bytes:
        return self._load("SELECT data FROM checkpoints WHERE partition_id = ?") or b""

    async def close(self) -> None:
        pass

    def _store_batches(self, end: int, batches: Sequence[bytes]) -> None:
        for number, data in enumerate(batches):
            row_id = (self._id << _OFFSET_BITS) + end + number * _BATCH_ENTRIES
            self._db.execute("INSERT INTO batches VALUES (?, ?, ?)", (row_id, _crc(row_id, data), data))

    def _load(self, query: str) -> bytes | None:
        with self._log._errors():
            [stored] = self._db.execute(query, (self._id,)).fetchone() or [None]
        return _unchecked(stored)

    def _end_as_owner(self) -> int:
        """Call it inside the transaction that writes."""
        epoch, end = self._log._status(self._partition)
        if epoch != self._epoch:
            raise FencedError(f"Another process has taken over {self._partition} of {self._log._path}.")
        return end


def _packed(entries: Sequence[tuple[str, bytes]]) -> Iterator[bytes]:
    for first in range(0, len(entries), _BATCH_ENTRIES):
        keys, values = zip(*entries[first : first + _BATCH_ENTRIES], strict=True)
        yield zlib.compress(Batch(keys=keys, values=values).SerializeToString(), level=1, wbits=-15)


def _checked(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4) + data


def _unchecked(stored: object) -> bytes | None:
    """Empty if nothing was stored, and None if it has been altered."""
    if stored is None:
        return b""
    return stored[4:] if isinstance(stored, bytes) and stored == _checked(stored[4:]) else None
