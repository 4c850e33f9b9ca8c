"""The peak memory of the server and of a command that works with it."""

import asyncio
from contextlib import suppress

import psutil

_SAMPLE_S = 0.1


class PeakMemory:
    """Adds up the resident memory of all processes that descend from this one."""

    def __init__(self) -> None:
        self._peak_bytes = 0

    def peak_mb(self) -> float:
        """Since this was last asked."""
        self._sample()
        peak_bytes, self._peak_bytes = self._peak_bytes, 0
        return peak_bytes / 1e6

    async def watch(self) -> None:
        """Until it is cancelled."""
        while True:
            self._sample()
            await asyncio.sleep(_SAMPLE_S)

    def _sample(self) -> None:
        total = 0
        for process in psutil.Process().children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                total += process.memory_info().rss
        self._peak_bytes = max(self._peak_bytes, total)
