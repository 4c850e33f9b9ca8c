"""Long work on the event loop, done in short slices so that no player's move waits for it. Private."""

import asyncio
from collections.abc import AsyncIterator, Generator, Iterable, Iterator
from contextvars import Context
from typing import TypeVar
from weakref import WeakKeyDictionary

from rentier.platform.clock import steady_clock
from rentier.platform.waits import wait_at_most

SLICE_MS = 10
# A pause lets other threads run, and then takes whatever is under way through this many passes of the loop.
_PAUSE_S, _PAUSE_PASSES = 0.001, 16
_LONGEST_WAIT_S = 1

_T = TypeVar("_T")
Steps = Generator[None, None, _T]
"""Work that yields between its steps, and returns a result."""
# The jobs that wait for their turn, on each event loop that is giving out turns.
_QUEUES = WeakKeyDictionary[asyncio.AbstractEventLoop, dict["asyncio.Future[None]", None]]()


async def give_way() -> None:
    """Waits before the next slice of long work. Jobs take turns, with a pause for all else after each slice.

    A move takes a dozen passes of the loop, so after `sleep(0)` it would wait for a dozen slices of every job.
    """
    loop = asyncio.get_running_loop()
    if loop not in _QUEUES:
        _QUEUES[loop] = {}
        _pause(loop)
    queue, turn = _QUEUES[loop], loop.create_future()
    queue[turn] = None
    try:
        await turn
    finally:
        queue.pop(turn, None)


async def give_way_unless_busy() -> bool:
    """As `give_way`, for work that must keep up with the moves. False if they have left it no turn for a second."""
    return await wait_at_most(_LONGEST_WAIT_S, give_way())


def _pause(loop: asyncio.AbstractEventLoop) -> None:
    # In a context of its own, as it works for every job, and not for the one that happened to come first.
    loop.call_later(_PAUSE_S, _count_passes, loop, _PAUSE_PASSES, context=Context())


def _count_passes(loop: asyncio.AbstractEventLoop, left: int) -> None:
    if left:
        loop.call_soon(_count_passes, loop, left - 1)
    else:
        _give_turns(loop, steady_clock(), is_first=True)


def _give_turns(loop: asyncio.AbstractEventLoop, since_ms: int, *, is_first: bool = False) -> None:
    """Turns that are short share a slice."""
    if (turn := next((each for each in _QUEUES[loop] if not each.done()), None)) is None:
        del _QUEUES[loop]
    elif not is_first and steady_clock() - since_ms >= SLICE_MS:
        _pause(loop)
    else:
        turn.set_result(None)
        loop.call_soon(_give_turns, loop, since_ms)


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


def finish(steps: Iterable[object]) -> None:
    """Runs such a generator in one step, where it is known to be short."""
    for _ in steps:
        pass


async def result_in_slices(steps: Steps[_T]) -> _T:
    results: list[_T] = []
    await run_in_slices(_keeping_the_result(steps, results))
    return results[0]


def result_at_once(steps: Steps[_T]) -> _T:
    results: list[_T] = []
    finish(_keeping_the_result(steps, results))
    return results[0]


def _keeping_the_result(steps: Steps[_T], results: list[_T]) -> Iterator[None]:
    results.append((yield from steps))


async def free_in_slices(objects: list[object]) -> None:
    """Empties the list. To free a million objects in one step takes a quarter of a second."""
    await run_in_slices(objects.pop() for _ in range(len(objects)))
