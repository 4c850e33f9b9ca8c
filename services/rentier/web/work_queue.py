"""Runs slow jobs one at a time, so that they leave processor time for the games in this process."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from rentier.errors import LimitError

MOST_OF_AN_ADDRESS = 3
_MOST_WAITING = 30


class WorkQueue:
    def __init__(self) -> None:
        self._lock, self._waiting = asyncio.Lock(), Counter[str]()

    @asynccontextmanager
    async def turn(self, address: str) -> AsyncIterator[None]:
        if self._waiting[address] >= MOST_OF_AN_ADDRESS or self._waiting.total() >= _MOST_WAITING:
            raise LimitError("The server is busy making other files; ask again in a moment.", "RATE_LIMIT")
        self._waiting[address] += 1
        try:
            async with self._lock:
                yield
        finally:
            self._waiting -= Counter([address])
