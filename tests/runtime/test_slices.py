import asyncio
from itertools import groupby

import pytest

from rentier.platform import slices
from rentier.platform.slices import SLICE_MS, free_in_slices, run_in_slices
from tests.simulator.loop import VirtualLoop


@pytest.fixture
def loop(monkeypatch):
    loop = VirtualLoop(print)
    monkeypatch.setattr(slices, "steady_clock", lambda: int(loop.time() * 1000))
    return loop


def steps(loop, count, done, name=""):
    """Each takes a millisecond."""
    for _ in range(count):
        loop._now += 0.001
        yield done.append(name)


def test_short_work_never_awaits(loop):
    with pytest.raises(StopIteration):
        run_in_slices(steps(loop, SLICE_MS - 1, [])).send(None)


def test_a_move_of_a_dozen_passes_waits_for_few_slices_while_several_jobs_take_turns(loop):
    done = []

    async def longest_wait():
        jobs = [asyncio.create_task(run_in_slices(steps(loop, 500, done, name))) for name in "abcdef"]
        await asyncio.sleep(0.001)
        longest = 0
        while not all(job.done() for job in jobs):
            began = len(done)
            for _ in range(12):
                await asyncio.sleep(0)
            longest = max(longest, len(done) - began)
        return longest

    assert loop.run_until_complete(longest_wait()) <= 3 * SLICE_MS
    assert len(done) == 3000
    assert set(done[:1000]) == set("abcdef")
    assert len(list(groupby(done))) > 30


def test_objects_are_freed_a_slice_at_a_time(loop):
    class Slow:
        def __del__(self):
            loop._now += 0.001

    async def left_after_one_pass(objects):
        freeing = asyncio.create_task(free_in_slices(objects))
        await asyncio.sleep(0)
        left = len(objects)
        await freeing
        return left, objects

    left, objects = loop.run_until_complete(left_after_one_pass([Slow() for _ in range(100)]))
    assert (left >= 100 - 2 * SLICE_MS, objects) == (True, [])
