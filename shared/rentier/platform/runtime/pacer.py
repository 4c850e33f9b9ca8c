"""Paces a follower that nobody waits for, so that it reads a few large batches and not every commit."""

import asyncio
from collections.abc import AsyncGenerator, Iterator, Mapping
from contextlib import aclosing, contextmanager

from rentier.platform.log import TOURNAMENTS, EntryBatch, Log, Partition
from rentier.platform.runtime.splitting import PART_ENTRIES, in_parts
from rentier.platform.waits import wait_at_most

# The pause is cut short to keep a batch to about this size, since all else in the process waits while it is handled.
_BATCH_ENTRIES = 500


class Pacer:
    """What follows a quiet time comes at once. After that, the follower pauses for up to `gap_s` between reads."""

    def __init__(self, gap_s: float = 0, part_entries: int = PART_ENTRIES) -> None:
        self.gap_s, self._part_entries = gap_s, part_entries
        self._clock = asyncio.get_running_loop().time
        self._entries, self._caught_up_at = 0, self._clock()
        self._waiters, self._awaited = 0, asyncio.Event()

    async def follow(self, log: Log, positions: Mapping[Partition, int]) -> AsyncGenerator[EntryBatch, None]:
        async with aclosing(log.follow(positions, self._pause)) as batches:
            async for batch in batches:
                self._entries += len(batch.entries)
                # A round can be one commit of 200,000 entries. Other topics come in a steady flow, and a follower
                # that gave way to their writer would fall ever further behind it.
                if batch.partition.topic == TOURNAMENTS:
                    async for part in in_parts(batch, self._part_entries):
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
