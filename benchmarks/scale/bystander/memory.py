"""The peak memory of the server and of a command that works with it."""

import asyncio
from contextlib import suppress

import psutil

_SAMPLE_S = 0.1
_SAMPLES_PER_LISTING = 5  # a listing reads about every process of the machine


class PeakMemory:
    """Adds up the resident memory of all processes that descend from this one."""

    def __init__(self) -> None:
        self._peak_bytes = 0
        self._processes: list[psutil.Process] = []

    def peak_mb(self) -> float:
        """Since this was last asked."""
        self._sample()
        peak_bytes, self._peak_bytes = self._peak_bytes, 0
        return peak_bytes / 1e6

    async def watch(self) -> None:
        """Until it is cancelled."""
        while True:
            self._processes = psutil.Process().children(recursive=True)
            for _ in range(_SAMPLES_PER_LISTING):
                self._sample()
                await asyncio.sleep(_SAMPLE_S)

    def _sample(self) -> None:
        total = 0
        for process in self._processes:
            with suppress(psutil.NoSuchProcess):
                total += process.memory_info().rss
        self._peak_bytes = max(self._peak_bytes, total)
