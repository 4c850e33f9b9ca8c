"""Limits how many programs are starting at once."""

import asyncio
import os
from contextlib import suppress

SECONDS_EACH = 1
"""On any machine, a program waits no longer than this for each one ahead of it."""


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class StartLimiter(asyncio.Semaphore):
    """A start costs far more than a move, so many at once would starve the games that have begun."""

    def __init__(self) -> None:
        self.at_once = usable_cores()
        super().__init__(self.at_once)

    async def wait_until_started(self, started: asyncio.StreamReader) -> None:
        """Waits for a line, but not so long that one which never connects would hold up the rest."""
        with suppress(TimeoutError):
            async with asyncio.timeout(self.at_once * SECONDS_EACH):
                await started.readline()
