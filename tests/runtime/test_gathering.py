import asyncio
from contextlib import aclosing

import pytest

from rentier.errors import UnavailableError
from rentier.platform.log import GAMES, Entry, EntryBatch, Partition
from rentier.platform.runtime.gathering import gathered

HERE, THERE = Partition(GAMES, 0), Partition(GAMES, 1)
AN_HOUR_S = 3600


def batch(partition, start, stop):
    return EntryBatch(partition, start, stop, [Entry(offset, "g", b"") for offset in range(start, stop)])


async def source(*batches, then=None):
    for each in batches:
        yield each
        await asyncio.sleep(0.001)
    if then:
        raise then
    await asyncio.Future()


async def test_the_first_batch_comes_at_once_and_the_next_are_joined_until_they_are_many():
    batches = source(
        batch(HERE, 0, 1), batch(HERE, 1, 3), batch(THERE, 0, 2), batch(HERE, 3, 201), batch(HERE, 201, 202)
    )
    async with aclosing(gathered(batches, AN_HOUR_S)) as joined:
        assert [await anext(joined) for _ in range(3)] == [batch(HERE, 0, 1), batch(HERE, 1, 201), batch(THERE, 0, 2)]


async def test_a_few_entries_come_when_the_gap_is_over():
    async with aclosing(gathered(source(batch(HERE, 0, 1), batch(HERE, 1, 2)), 0.01)) as joined:
        assert [await anext(joined) for _ in range(2)] == [batch(HERE, 0, 1), batch(HERE, 1, 2)]


async def test_a_failure_of_the_source_does_not_wait_for_the_gap():
    async with aclosing(gathered(source(batch(HERE, 0, 1), then=UnavailableError("Gone.")), AN_HOUR_S)) as joined:
        assert await anext(joined) == batch(HERE, 0, 1)
        with pytest.raises(UnavailableError):
            await anext(joined)


async def test_what_came_before_a_failure_is_still_given():
    batches = source(batch(HERE, 0, 1), batch(HERE, 1, 2), then=UnavailableError("Gone."))
    async with aclosing(gathered(batches, AN_HOUR_S)) as joined:
        assert [await anext(joined) for _ in range(2)] == [batch(HERE, 0, 1), batch(HERE, 1, 2)]
        with pytest.raises(UnavailableError):
            await anext(joined)
