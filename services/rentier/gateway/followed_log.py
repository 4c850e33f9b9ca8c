"""A growing log that streams follow. They share it, and each keeps only a cursor, so a slow one costs no memory."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

from rentier.errors import StorageError
from rentier.platform.retry import pauses

Stir = Callable[[], None]

_ENTRIES_IN_A_MESSAGE = 256
_LATEST_KEPT = 32


class FollowedLog:
    """`read` gives a stretch of the stored log. It is only ever called in the background."""

    def __init__(self, read: Callable[[int], Awaitable[Sequence[bytes]]]) -> None:
        self.length = 0
        self.over = False
        self.failure: Exception | None = None
        self.readers: dict[Stir, None] = {}  # stirred in the order in which they came
        self._read = read
        self._latest: list[bytes] = []  # these end at `length`
        self._page: tuple[int, Sequence[bytes]] = (0, ())
        self._background_tasks: dict[str, asyncio.Task[None]] = {}

    def grow(self, length: int, over: bool, latest: Sequence[bytes] = ()) -> None:
        if length > self.length:
            joined = length - len(latest) == self.length
            self._latest = [*(self._latest[-_LATEST_KEPT:] if joined else ()), *latest]
            self.length = length
        self.over = self.over or over
        self.stir()

    def entries_from(self, seq: int) -> Sequence[bytes] | None:
        """The next few. None while they are being fetched; the readers are stirred when they have come."""
        if seq >= self.length:
            return ()
        for start, entries in ((self.length - len(self._latest), self._latest), self._page):
            if start <= seq < start + len(entries):
                return entries[seq - start : min(seq + _ENTRIES_IN_A_MESSAGE, self.length) - start]

        async def fetch() -> None:
            self._page = seq, await self._read(seq)

        self.send_for("entries", fetch)
        return None

    def send_for(self, what: str, errand: Callable[[], Awaitable[None]]) -> None:
        """Runs it in the background, unless one of that name is running. It is tried again through any outage."""
        if what not in self._background_tasks:
            self._background_tasks[what] = asyncio.create_task(self._run(what, errand))

    def stir(self) -> None:
        for stir in self.readers:
            stir()

    def close(self) -> None:
        for errand in self._background_tasks.values():
            errand.cancel()

    async def _run(self, what: str, errand: Callable[[], Awaitable[None]]) -> None:
        for pause_s in pauses(0.1, 1):
            try:
                await errand()
                break
            except StorageError:
                await asyncio.sleep(pause_s)
            except Exception as error:  # its readers end with it
                self.failure = error
                break
        del self._background_tasks[what]
        self.stir()
