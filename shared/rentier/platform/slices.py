"""Long work on the event loop, done in short slices so that no player's move waits for it. Private."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from typing import TypeVar

from rentier.platform.clock import steady_clock

SLICE_MS = 10
_PAUSE_S = 0.001
_LATE_MS = 5
_MOST_PAUSES = 10

_T = TypeVar("_T")


async def give_way() -> None:
    """Waits before the next slice of long work, until the event loop has had a moment for everything else.

    A move takes a dozen passes of the loop, so after `sleep(0)` it would wait for a dozen slices of every job. A pause
    that ends late was taken up by other work, such as another job's slice, and is repeated.
    """
    for _ in range(_MOST_PAUSES):
        began_ms = steady_clock()
        await asyncio.sleep(_PAUSE_S)
        if steady_clock() - began_ms < _LATE_MS:
            return


async def in_slices(items: Iterable[_T]) -> AsyncIterator[_T]:
    """Gives way whenever making and using the items has taken a slice. Work that is shorter never awaits."""
    began_ms = steady_clock()
    for item in items:
        yield item
        if steady_clock() - began_ms >= SLICE_MS:
            await give_way()
            began_ms = steady_clock()


async def run_in_slices(steps: Iterable[object]) -> None:
    """For a generator that works as it goes."""
    async for _ in in_slices(steps):
        pass
