"""Splits large batches, so that handling a backlog holds up no player's move."""

from collections.abc import AsyncIterator, Iterator

from rentier.platform.log import EntryBatch
from rentier.platform.slices import give_way, in_slices

PART_ENTRIES = 250


async def in_parts(batch: EntryBatch, size: int = PART_ENTRIES) -> AsyncIterator[EntryBatch]:
    """It gives way during a large batch, and also before one, since all of its readers are woken together."""
    if len(batch.entries) > size:
        await give_way()
    async for part in in_slices(_parts(batch, size)):
        yield part


def _parts(batch: EntryBatch, size: int) -> Iterator[EntryBatch]:
    start, entries = batch.start, batch.entries
    while len(entries) > size:
        stop = entries[size].offset
        yield EntryBatch(batch.partition, start, stop, entries[:size])
        start, entries = stop, entries[size:]
    yield EntryBatch(batch.partition, start, batch.stop, entries)
