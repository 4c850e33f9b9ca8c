"""Limits how many programs are starting at once."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

SECONDS_EACH = 1
"""On any machine, a program waits no longer than this for each one ahead of it."""


class StartLimiter:
    """A start costs far more than a move, so many at once would starve the games that have begun."""

    def __init__(self) -> None:
        self.at_once = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        self._free = asyncio.Semaphore(self.at_once)

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """First come, first served."""
        async with self._free:
            yield

    async def wait_until_started(self, started: asyncio.StreamReader) -> None:
        """Waits for a line, but not so long that one which never connects would hold up the rest."""
        with suppress(TimeoutError):
            async with asyncio.timeout(self.at_once * SECONDS_EACH):
                await started.readline()
