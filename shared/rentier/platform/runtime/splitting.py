"""Splits large batches, so that handling a backlog holds up no player's move."""

from collections.abc import AsyncIterator, Iterator
from itertools import groupby
from operator import itemgetter

from rentier.platform.clock import steady_clock
from rentier.platform.log import GAMES, TOURNAMENTS, EntryBatch
from rentier.platform.slices import SLICE_MS, give_way, give_way_unless_busy, in_slices

PART_ENTRIES = 250
# A seating or a placing makes many rows, so these records cost several times what a move does.
_TOURNAMENT_PART_ENTRIES = 80
_FEW_ENTRIES = 50
_BEHIND_ENTRIES = 2000
_RUN_ENTRIES, _MOVES_AS_ONE_ENTRY = 12, 32
_LONGEST_RUN = 256


def weight_of(batch: EntryBatch) -> int:
    """How many entries it counts as. Long runs of one game's records count for little, since readers skim them."""
    if batch.partition.topic != GAMES:
        return len(batch.entries)
    runs = sum(1 for _ in groupby(batch.entries, itemgetter(1)))
    return min(len(batch.entries), runs * _RUN_ENTRIES + len(batch.entries) // _MOVES_AS_ONE_ENTRY)


async def in_parts(batch: EntryBatch, size: int = PART_ENTRIES) -> AsyncIterator[EntryBatch]:
    """It gives way during a large batch, and also before one, since all of its readers are woken together."""
    if batch.partition.topic == TOURNAMENTS:
        size = min(size, _TOURNAMENT_PART_ENTRIES)
    if (weight := weight_of(batch)) > size:
        await give_way()
    async for part in in_slices(_parts(batch, weight, size)):
        yield part


async def in_parts_unless_behind(batch: EntryBatch, weight: int, size: int) -> AsyncIterator[EntryBatch]:
    """For a steady flow, whose writer might otherwise leave the reader ever further behind.

    So it does not split the batch of a reader that is far behind, and stops giving way when turns are slow to come.
    """
    if not _FEW_ENTRIES < weight < _BEHIND_ENTRIES:
        yield batch
        return
    gives_way, began_ms = await give_way_unless_busy(), steady_clock()
    for part in _parts(batch, weight, size):
        if gives_way and steady_clock() - began_ms >= SLICE_MS:
            gives_way, began_ms = await give_way_unless_busy(), steady_clock()
        yield part


def _parts(batch: EntryBatch, weight: int, part_weight: int) -> Iterator[EntryBatch]:
    """Where runs are long, a part goes on to the end of one, since a whole run is the quickest to read."""
    start, entries, first = batch.start, batch.entries, 0
    size = part_weight * len(entries) // max(weight, 1)
    while (end := first + size) < len(entries):
        furthest = min(end + min(size - part_weight, _LONGEST_RUN), len(entries))
        while end < furthest and entries[end].key == entries[end - 1].key:
            end += 1
        if end == len(entries):
            break
        yield EntryBatch(batch.partition, start, entries[end].offset, entries[first:end])
        start, first = entries[end].offset, end
    yield EntryBatch(batch.partition, start, batch.stop, entries[first:])
