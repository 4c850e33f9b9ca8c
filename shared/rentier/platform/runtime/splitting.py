"""Splits large batches, so that handling a backlog holds up no player's move."""

from collections.abc import AsyncIterator, Iterator

from rentier.platform.log import EntryBatch
from rentier.platform.slices import give_way, in_slices

_PART_ENTRIES = 250


async def in_parts(batch: EntryBatch) -> AsyncIterator[EntryBatch]:
    """It gives way during a large batch, and also after one, since another usually follows."""
    async for part in in_slices(_parts(batch)):
        yield part
    if len(batch.entries) > _PART_ENTRIES:
        await give_way()


def _parts(batch: EntryBatch) -> Iterator[EntryBatch]:
    start, entries = batch.start, batch.entries
    while len(entries) > _PART_ENTRIES:
        stop = entries[_PART_ENTRIES].offset
        yield EntryBatch(batch.partition, start, stop, entries[:_PART_ENTRIES])
        start, entries = stop, entries[_PART_ENTRIES:]
    yield EntryBatch(batch.partition, start, batch.stop, entries)
