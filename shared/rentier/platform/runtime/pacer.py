"""Paces a follower that nobody waits for, so that it reads a few large batches and not every commit."""

import asyncio
from collections.abc import AsyncGenerator, Iterator, Mapping
from contextlib import aclosing, contextmanager

from rentier.platform.log import TOURNAMENTS, EntryBatch, Log, Partition
from rentier.platform.runtime.splitting import PART_ENTRIES, in_parts, in_parts_unless_behind, weight_of
from rentier.platform.waits import wait_at_most

# The pause is cut short to keep a batch to about this weight, so that it takes only a few slices.
_BATCH_ENTRIES = 500


class Pacer:
    """What follows a quiet time comes at once. After that, the follower pauses for up to `gap_s` between reads.

    `gives_way` is for a follower that no move ever waits for. Any follower gives way during a tournament's records.
    """

    def __init__(self, gap_s: float = 0, part_entries: int = PART_ENTRIES, *, gives_way: bool = True) -> None:
        self.gap_s, self.gives_way, self._part_entries = gap_s, gives_way, part_entries
        self._clock = asyncio.get_running_loop().time
        self._entries, self._caught_up_at = 0, self._clock()
        self._waiters, self._awaited = 0, asyncio.Event()

    async def follow(self, log: Log, positions: Mapping[Partition, int]) -> AsyncGenerator[EntryBatch, None]:
        async with aclosing(log.follow(positions, self._pause)) as batches:
            async for batch in batches:
                weight = weight_of(batch)
                self._entries += weight
                if batch.partition.topic == TOURNAMENTS:  # a round can be one commit of 200,000 entries
                    async for part in in_parts(batch, self._part_entries):
                        yield part
                elif self.gives_way:
                    async for part in in_parts_unless_behind(batch, weight, self._part_entries):
                        yield part
                else:
                    yield batch

    @contextmanager
    def suspended(self) -> Iterator[None]:
        """Ends the pause, and allows no other while inside."""
        self._waiters += 1
        self._awaited.set()
        try:
            yield
        finally:
            self._waiters -= 1
            if not self._waiters:
                self._awaited.clear()

    async def _pause(self) -> None:
        entries, span_s = self._entries, self._clock() - self._caught_up_at
        self._entries, self._caught_up_at = 0, self._clock()
        if 0 < entries < _BATCH_ENTRIES and self.gap_s and not self._waiters:
            await wait_at_most(min(self.gap_s, span_s * _BATCH_ENTRIES / entries), self._awaited.wait())
