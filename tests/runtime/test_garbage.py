import asyncio
import gc
import weakref
from types import SimpleNamespace

import pytest

from rentier.platform.metrics import COMMANDS
from rentier.server import garbage


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.fixture
async def quiet(monkeypatch):
    """The collector's task runs meanwhile, and finds the process quiet once for each item that is put here."""
    times = asyncio.Queue()
    monkeypatch.setattr(garbage, "_until_quiet", times.get)
    monkeypatch.setattr(garbage, "_MOST_UNFROZEN", 5000)
    task = asyncio.create_task(garbage.keep_collections_short())
    await asyncio.sleep(0)
    yield times
    task.cancel()
    await asyncio.wait([task])
    gc.unfreeze()


async def test_a_small_heap_is_collected_as_usual(quiet):
    watched = weakref.ref(kept := Cycle())
    gc.collect()
    del kept
    gc.collect()
    assert watched() is None


@pytest.mark.long
async def test_a_large_heap_is_looked_at_once_and_its_dead_cycles_are_freed_at_a_quiet_time(quiet):
    kept = [Cycle() for _ in range(10_000)]
    watched = weakref.ref(kept[0])
    gc.collect()
    assert len(gc.get_objects()) < 5000
    del kept
    gc.collect()
    assert watched() is not None
    quiet.put_nowait(None)
    await asyncio.sleep(0)
    assert watched() is None


async def test_a_time_with_a_move_is_not_quiet_however_idle_the_processor_is(monkeypatch):
    moves = [1, 1, 0, 1]

    async def sleep(seconds):
        COMMANDS.labels("game").inc(moves.pop(0))

    monkeypatch.setattr(garbage, "asyncio", SimpleNamespace(sleep=sleep))
    monkeypatch.setattr(garbage, "time", SimpleNamespace(process_time=lambda: 0))
    await garbage._until_quiet()
    assert moves == [1]
