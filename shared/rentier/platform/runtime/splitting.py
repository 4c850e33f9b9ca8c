"""Splits large batches, so that handling a backlog holds up no player's move."""

from collections.abc import AsyncIterator, Iterator

from rentier.platform.clock import steady_clock
from rentier.platform.log import TOURNAMENTS, EntryBatch
from rentier.platform.slices import SLICE_MS, give_way, give_way_unless_busy, in_slices

PART_ENTRIES = 250
# A seating or a placing makes many rows, so these records cost several times what a move does.
_TOURNAMENT_PART_ENTRIES = 80
_FEW_ENTRIES = 50
_BEHIND_ENTRIES = 2000


async def in_parts(batch: EntryBatch, size: int = PART_ENTRIES) -> AsyncIterator[EntryBatch]:
    """It gives way during a large batch, and also before one, since all of its readers are woken together."""
    if batch.partition.topic == TOURNAMENTS:
        size = min(size, _TOURNAMENT_PART_ENTRIES)
    if len(batch.entries) > size:
        await give_way()
    async for part in in_slices(_parts(batch, size)):
        yield part


async def in_parts_unless_behind(batch: EntryBatch, size: int = PART_ENTRIES) -> AsyncIterator[EntryBatch]:
    """For a steady flow, whose writer might otherwise leave the reader ever further behind.

    So it does not split the batch of a reader that is far behind, and stops giving way when turns are slow to come.
    """
    if not _FEW_ENTRIES < len(batch.entries) < _BEHIND_ENTRIES:
        yield batch
        return
    gives_way, began_ms = await give_way_unless_busy(), steady_clock()
    for part in _parts(batch, size):
        if gives_way and steady_clock() - began_ms >= SLICE_MS:
            gives_way, began_ms = await give_way_unless_busy(), steady_clock()
        yield part


def _parts(batch: EntryBatch, size: int) -> Iterator[EntryBatch]:
    start, entries = batch.start, batch.entries
    while len(entries) > size:
        stop = entries[size].offset
        yield EntryBatch(batch.partition, start, stop, entries[:size])
        start, entries = stop, entries[size:]
    yield EntryBatch(batch.partition, start, batch.stop, entries)
