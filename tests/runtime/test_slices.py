import asyncio
from itertools import groupby
from types import SimpleNamespace

import pytest

from rentier.platform import slices
from rentier.platform.slices import SLICE_MS, run_in_slices
from tests.simulator.loop import VirtualLoop


@pytest.fixture
def work(monkeypatch):
    """Each step takes a millisecond, and nothing else takes any time."""
    done = []
    monkeypatch.setattr(slices, "steady_clock", lambda: len(done))
    return SimpleNamespace(done=done, steps=lambda name, count: (done.append(name) for _ in range(count)))


def test_short_work_never_awaits(work):
    with pytest.raises(StopIteration):
        run_in_slices(work.steps("short", SLICE_MS - 1)).send(None)


def test_a_move_of_many_passes_waits_for_few_slices_however_many_jobs_there_are(work):
    async def longest_wait():
        jobs, longest = [asyncio.create_task(run_in_slices(work.steps(name, 500))) for name in "abcdef"], 0
        await asyncio.sleep(0)
        while not all(job.done() for job in jobs):
            began = len(work.done)
            await asyncio.sleep(0.0003)
            for _ in range(12):
                await asyncio.sleep(0)
            longest = max(longest, len(work.done) - began)
        return longest

    assert VirtualLoop(print).run_until_complete(longest_wait()) <= 6 * SLICE_MS
    assert len(work.done) == 3000
    assert len(list(groupby(work.done[:1500]))) > 15  # the jobs take turns
