"""The interface of the append-only log that everything else is rebuilt from. Private.

SQLite and Kafka implement it. tests/support/log_contract.py tests both against it.
"""

import secrets
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable, Collection, Mapping, Sequence
from contextlib import asynccontextmanager
from typing import NamedTuple, Protocol
from zlib import crc32

from rentier.errors import StorageError
from rentier.platform.clock import steady_clock
from rentier.platform.slices import SLICE_MS, give_way

GAMES = "games"
AUCTIONS = "auctions"
AUDITS = "audits"
TOURNAMENTS = "tournaments"
LADDERS = "ladders"
TOPICS = (GAMES, AUCTIONS, AUDITS, TOURNAMENTS, LADDERS)
"""Those that keep every entry for ever."""

ACCOUNTS = "accounts"
DELIVERIES = "deliveries"
SUBMISSIONS = "submissions"
COMPACTED = (ACCOUNTS, DELIVERIES, SUBMISSIONS)
"""Those that keep only the latest value of each key. An empty value deletes its key, and is itself dropped in time."""

ALL_TOPICS = (*TOPICS, *COMPACTED)

LADDER_TOPICS = (LADDERS, SUBMISSIONS)
"""A log that was made before there were ladders lacks these, and gains them."""

LADDER_PARTITION_KEY = "ladders"
"""Every entry of the `LADDER_TOPICS` lies in the partition of this key, whatever its own key is."""


class Partition(NamedTuple):
    topic: str
    number: int

    def __str__(self) -> str:
        return f"{self.topic}/{self.number}"


class Entry(NamedTuple):
    offset: int
    key: str
    value: bytes


class EntryBatch(NamedTuple):
    """All the entries from offset `start` to just before `stop`. Offsets rise, but may skip."""

    partition: Partition
    start: int
    stop: int
    entries: Sequence[Entry]


class Cut(NamedTuple):
    """A partition's entries before `stop`, which are whole commits, and the bookmark of the last of those commits."""

    stop: int
    bookmark: bytes


Pause = Callable[[], Awaitable[None]]


class FencedError(StorageError):
    """The partition has a newer owner. Nothing of the refused append was stored."""


class Appender(Protocol):
    """The right to write one partition, until somebody else claims it.

    A bookmark holds the writer's offsets in its inputs. A checkpoint also says where its live streams lie.
    """

    async def append(self, entries: Sequence[tuple[str, bytes]], bookmark: bytes) -> int:
        """Stores all of the entries, at least one, and the bookmark, or else nothing.

        It returns, once they are durable, the offset after the last entry. After any error the appender is unusable,
        and whether the entries were stored is known only by claiming the partition again.
        """

    async def bookmark(self) -> bytes:
        """The one stored last, by any owner; empty if there is none."""

    async def save_checkpoint(self, checkpoint: bytes) -> None: ...

    async def checkpoint(self) -> bytes:
        """The one saved last, by any owner; empty if there is none, or it was thrown away."""

    async def close(self) -> None: ...


class Log(Protocol):
    """Every topic has the same number of partitions, so one key has the same number in all of them."""

    @property
    def partition_count(self) -> int: ...

    @property
    def identity(self) -> str:
        """Differs between logs, so that what was derived from one is never taken for another's."""

    @property
    def commit_gap_s(self) -> float:
        """How long a writer should gather entries after a commit, on a log whose commits are costly."""

    @property
    def read_gap_s(self) -> float:
        """How long a follower that no move waits for should pause between reads."""

    async def claim(self, partition: Partition) -> Appender:
        """Fences every earlier owner. Whatever they had stored can then be read."""

    async def end(self, partition: Partition) -> int:
        """Every durable entry lies before this offset. So may a commit under way, for which a read then waits."""

    async def ends(self, partitions: Collection[Partition]) -> dict[Partition, int]: ...

    async def cut(self) -> dict[Partition, Cut]:
        """Of the `TOPICS`. It holds every commit that was durable before the call, and no bookmark points beyond it."""

    async def read(self, partition: Partition, start: int, stop: int) -> EntryBatch:
        """The first batch of an offset range, which must be non-empty and lie before the end. It may hold no entry.

        Of `SUBMISSIONS`, whose values are large, it holds a few megabytes at most. So does a batch from `follow`.
        """

    def follow(
        self, positions: Mapping[Partition, int], pause: Pause | None = None
    ) -> AsyncGenerator[EntryBatch, None]:
        """Durable entries from these offsets on, for ever, in order within each partition.

        Each time that it has caught up, it awaits `pause`, and reads nothing meanwhile.
        """


def restored_identity(identity: str) -> str:
    """A restored log has other offsets, and so another identity, but it is still the same installation."""
    return f"{installation_of(identity)}.{secrets.token_hex(8)}"


def installation_of(identity: str) -> str:
    return identity.partition(".")[0]


def partition_of(log: Log, topic: str, key: str) -> Partition:
    return Partition(topic, partition_number(key, log.partition_count))


def partition_number(key: str, partition_count: int) -> int:
    return crc32(key.encode()) % partition_count


def partitions_of(log: Log, *topics: str) -> list[Partition]:
    return [Partition(topic, number) for topic in topics for number in range(log.partition_count)]


async def scan(log: Log, partition: Partition, start: int, stop: int) -> AsyncIterator[EntryBatch]:
    """A long scan gives way, because a read of the embedded log never awaits."""
    began_ms = steady_clock()
    while start < stop:
        if steady_clock() - began_ms >= SLICE_MS:
            await give_way()
            began_ms = steady_clock()
        batch = await log.read(partition, start, stop)
        yield batch
        start = batch.stop


@asynccontextmanager
async def owning(log: Log, partition: Partition) -> AsyncIterator[Appender]:
    appender = await log.claim(partition)
    try:
        yield appender
    finally:
        await appender.close()
