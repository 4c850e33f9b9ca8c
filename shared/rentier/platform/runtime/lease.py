"""One spell as the owner of one partition: what a desk is given to write with."""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

from rentier.errors import NotOwnerError
from rentier.platform.log import EntryBatch, Log, Partition, partition_of
from rentier.platform.runtime.progress import Progress


class PartitionLease:
    def __init__(self, log: Log, partition: Partition, progress: Progress, tasks: asyncio.TaskGroup) -> None:
        self.partition = partition
        self._log, self._progress, self._tasks = log, progress, tasks
        self._pending: list[tuple[str, bytes]] = []
        self._added = self._stored = 0
        self.doubts = self._cleared = 0
        self._ended = False
        self._due = asyncio.Event()
        self._moved = asyncio.Event()

    def owns(self, key: str) -> bool:
        return partition_of(self._log, self.partition.topic, key) == self.partition

    def add(self, key: str, value: bytes) -> None:
        """Queues an entry. All that is added between two awaits is stored in one commit."""
        self._pending.append((key, value))
        self._added += 1
        self._due.set()

    def spawn(self, job: Coroutine[Any, Any, None]) -> None:
        """Runs a job for as long as the tenure lasts. If it fails, the tenure ends."""
        self._tasks.create_task(job)

    async def durable(self) -> None:
        """Waits until all that has been added is stored. Nothing that shows it may leave the process sooner."""
        target = self._added
        while self._stored < target:
            await self._movement()

    async def confirm_ownership(self) -> None:
        """As `durable`, for an answer that may add nothing, and so might come from an owner that has been replaced.

        It also waits for proof that no other owner had written by now: a later commit, or else a look at the log.
        """
        self.doubts += 1
        target = self.doubts
        self._due.set()
        while self._cleared < target:
            await self._movement()

    async def caught_up(self, source: Partition) -> None:
        """Waits until the desk has reacted to all that this input holds now."""
        end = await self._log.end(source)
        while self._progress.consumed[source] < end:
            await self._movement()

    async def _movement(self) -> None:
        self._require_running()
        await self._moved.wait()

    def _require_running(self) -> None:
        if self._ended:
            raise NotOwnerError(self.partition.number)

    # The rest is the writer's side.

    def wake(self) -> None:
        self._due.set()

    async def until_due(self, patience_s: float) -> bool:
        """False if nothing has come up in that time."""
        with suppress(TimeoutError):
            async with asyncio.timeout(patience_s):
                await (asyncio.sleep(0) if self._due.is_set() else self._due.wait())
        return self._due.is_set()

    def take(self) -> list[tuple[str, bytes]]:
        self._require_running()
        self._due.clear()
        taken, self._pending = self._pending, []
        return taken

    def note_read(self, batch: EntryBatch) -> None:
        self._progress.note_read(batch)
        self._due.set()
        self._announce()

    def note_stored(self, entries: list[tuple[str, bytes]], stop: int) -> None:
        self._progress.note_written(entries, stop)
        self._stored += len(entries)
        self._announce()

    @property
    def in_doubt(self) -> bool:
        return self._cleared < self.doubts

    def note_sure(self, doubts: int) -> None:
        if self._cleared < doubts:
            self._cleared = doubts
            self._announce()

    def end(self) -> None:
        self._ended = True
        self._announce()

    def _announce(self) -> None:
        self._moved.set()
        self._moved = asyncio.Event()
