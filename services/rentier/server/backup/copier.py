"""Appends a restore's entries to the new log in large commits, and remembers the offsets that they get."""

from bisect import bisect_right
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field

from rentier.platform.log import ALL_TOPICS, Partition

Append = Callable[[Partition, Sequence[tuple[str, bytes]], bytes], Awaitable[int]]
"""As `Appender.append`, for any partition."""

_COMMIT_BYTES = 2 << 20
_MOST_WAITING_BYTES = 16 << 20
_BYTES_BESIDE_A_VALUE = 150


@dataclass
class _Progress:
    added: int = 0
    stored: int = 0
    stop: int = 0
    waiting: list[tuple[str, bytes]] = field(default_factory=list)
    waiting_bytes: int = 0
    # The index and the offset of each entry that does not directly follow the one before. Kafka's markers leave gaps.
    after_gaps: list[tuple[int, int]] = field(default_factory=lambda: [(0, 0)])


class Copier:
    """An entry's *index* is its number in its partition, which is known before its offset is.

    The same backup always gives the same entries, so a restore that is run again passes over those that are there.
    """

    def __init__(self, partition_count: int, append: Append) -> None:
        self.partition_count, self._append = partition_count, append
        self._progress = {Partition(t, n): _Progress() for t in ALL_TOPICS for n in range(partition_count)}

    @property
    def partitions(self) -> list[Partition]:
        return list(self._progress)

    def note_stored(self, partition: Partition, first_offset: int, count: int) -> None:
        progress = self._progress[partition]
        if first_offset != progress.stop:
            progress.after_gaps.append((progress.stored, first_offset))
        progress.stored, progress.stop = progress.stored + count, first_offset + count

    def next_index(self, partition: Partition) -> int:
        return self._progress[partition].added

    def offset_at(self, partition: Partition, index: int) -> int:
        """That of a stored entry, or for the index after the last, the offset after it."""
        after_gaps = self._progress[partition].after_gaps
        first_index, first_offset = after_gaps[bisect_right(after_gaps, index, key=lambda pair: pair[0]) - 1]
        return first_offset + index - first_index

    def add(self, partition: Partition, key: str, value: bytes) -> None:
        progress = self._progress[partition]
        progress.added += 1
        if progress.added > progress.stored:
            progress.waiting.append((key, value))
            progress.waiting_bytes += len(value) + _BYTES_BESIDE_A_VALUE

    async def store_some(self) -> None:
        """Call it often. It keeps what waits in memory within bounds."""
        is_full = sum(progress.waiting_bytes for progress in self._progress.values()) > _MOST_WAITING_BYTES
        for partition, progress in self._progress.items():
            if is_full or progress.waiting_bytes >= _COMMIT_BYTES:
                await self.store(partition)

    async def store_all(self) -> None:
        for partition in self._progress:
            await self.store(partition)

    async def store(self, partition: Partition, bookmark: bytes = b"") -> None:
        progress, size = self._progress[partition], 0
        commit: list[tuple[str, bytes]] = []
        for number, (key, value) in enumerate(progress.waiting, start=1):
            commit.append((key, value))
            size += len(value) + _BYTES_BESIDE_A_VALUE
            if size >= 2 * _COMMIT_BYTES or number == len(progress.waiting):
                self.note_stored(partition, await self._append(partition, commit, bookmark) - len(commit), len(commit))
                commit, size = [], 0
        progress.waiting, progress.waiting_bytes = [], 0
