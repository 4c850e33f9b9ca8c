"""Caches the end of a growing log for all the streams that follow it. Each stream keeps only a cursor."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

from rentier.platform.peers import Archive, Tournaments
from rentier.platform.retry import Retry
from rentier.v1.archive_service_pb2 import ReadGameRequest
from rentier.v1.tournament_service_pb2 import ReadTournamentRequest

Notify = Callable[[], None]

_ENTRIES_IN_A_MESSAGE = 256
_LATEST_KEPT = 16
# A batch of the stored log is for streams that are catching up. One that is slower than this has it fetched again.
_BATCH_KEPT_S = 10


async def read_game(archive: Archive, game_id: str, seq: int) -> Sequence[bytes]:
    return (await archive.read_game(ReadGameRequest(game_id=game_id, from_seq=seq))).entries


async def read_event(tournaments: Tournaments, event_id: str, seq: int) -> Sequence[bytes]:
    return (await tournaments.read_tournament(ReadTournamentRequest(tournament_id=event_id, from_seq=seq))).entries


class FollowedLog:
    """`read` gives a batch of the stored log, from an entry on. It is only ever called in the background."""

    def __init__(self, read: Callable[[int], Awaitable[Sequence[bytes]]]) -> None:
        self.length = 0
        self.over = False
        self.failure: Exception | None = None
        self.readers: dict[Notify, None] = {}  # notified in the order in which they came
        self._read = read
        self._latest: list[bytes] = []  # these end at `length`
        self._batch: tuple[int, Sequence[bytes]] = (0, ())
        self._batch_expiry: asyncio.TimerHandle | None = None
        self._tasks: dict[str, asyncio.Task[None]] = {}

    def grow(self, length: int, over: bool, latest: Sequence[bytes] = ()) -> None:
        if length > self.length:
            joined = length - len(latest) == self.length
            self._latest = [*(self._latest[-_LATEST_KEPT:] if joined else ()), *latest]
            self.length = length
        self.over = self.over or over
        self.notify()

    def entries_from(self, seq: int) -> Sequence[bytes] | None:
        """The next few entries. None while they are being fetched; the readers are notified when they have come."""
        if seq >= self.length:
            return ()
        for start, entries in ((self.length - len(self._latest), self._latest), self._batch):
            if start <= seq < start + len(entries):
                return entries[seq - start : min(seq + _ENTRIES_IN_A_MESSAGE, self.length) - start]

        async def fetch() -> None:
            entries = await self._read(seq)
            self._drop_batch()
            self._batch = seq, entries
            self._batch_expiry = asyncio.get_running_loop().call_later(_BATCH_KEPT_S, self._drop_batch)

        self.start_task("entries", fetch)
        return None

    def start_task(self, name: str, work: Callable[[], Awaitable[None]]) -> None:
        """Runs `work` in the background, unless a task of that name is running. It is retried through any outage."""
        if name not in self._tasks:
            self._tasks[name] = asyncio.create_task(self._run(name, work))

    def notify(self) -> None:
        for notify in self.readers:
            notify()

    def close(self) -> None:
        for task in self._tasks.values():
            task.cancel()
        self._drop_batch()

    def _drop_batch(self) -> None:
        if self._batch_expiry:
            self._batch_expiry.cancel()
        self._batch, self._batch_expiry = (0, ()), None

    async def _run(self, name: str, work: Callable[[], Awaitable[None]]) -> None:
        try:
            await Retry(0.1, 1).call(work)
        except Exception as error:  # the streams that read this log fail with it
            self.failure = error
        del self._tasks[name]
        self.notify()
