"""Reads the scattered offset ranges of a partition that hold a stream's entries."""

from collections.abc import AsyncIterator, Iterable

from rentier.platform.log import EntryBatch, Log, Partition, scan

# Reading past this many entries of other streams costs less than another seek.
SEEK_ENTRIES = 500


async def batches_over(log: Log, partition: Partition, ranges: Iterable[tuple[int, int]]) -> AsyncIterator[EntryBatch]:
    """Batches that cover every (start, stop), once and in order, and perhaps some entries between them."""
    merged: list[list[int]] = []
    for start, stop in sorted(ranges):
        if merged and start <= merged[-1][1] + SEEK_ENTRIES:
            merged[-1][1] = max(merged[-1][1], stop)
        else:
            merged.append([start, stop])
    for start, stop in merged:
        async for batch in scan(log, partition, start, stop):
            yield batch
