"""A handler's right to write one partition, until it is fenced: it adds records, and waits until they are durable."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Coroutine
from typing import Any

from rentier.errors import NotOwnerError
from rentier.platform.log import EntryBatch, Log, Partition, partition_of
from rentier.platform.runtime.live import LiveIndex
from rentier.platform.runtime.pacer import Pacer
from rentier.platform.runtime.progress import Progress
from rentier.platform.waits import wait_at_most

_PART_ENTRIES = 32  # a reaction, such as beginning a game, can take a millisecond


class PartitionLease:
    def __init__(self, log: Log, partition: Partition, progress: Progress, tasks: asyncio.TaskGroup) -> None:
        self.partition = partition
        self._log, self._progress, self._tasks = log, progress, tasks
        self._pending: list[tuple[str, bytes]] = []
        self._added = self._stored = 0
        self.checks_asked = self._checks_passed = 0
        self._ended = False
        self._pacer = Pacer(part_entries=_PART_ENTRIES, gives_way=False)
        self._due = asyncio.Event()
        self._changed = asyncio.Event()

    def owns(self, key: str) -> bool:
        return partition_of(self._log, self.partition.topic, key) == self.partition

    def index_of(self, partition: Partition) -> LiveIndex:
        """For unloading the live streams of a partition that the writer remembers, and reading them back."""
        return self._progress.indexes[partition]

    def add(self, key: str, value: bytes) -> None:
        """Queues an entry. All that is added between two awaits is stored in one commit."""
        if not self._pending:
            self._due.set()
        self._pending.append((key, value))
        self._added += 1

    def spawn(self, job: Coroutine[Any, Any, None]) -> None:
        """Runs a job for as long as the lease lasts. If it fails, the lease ends."""
        self._tasks.create_task(job)

    def pace_input(self, *, gives_way: bool = False) -> None:
        """For a handler whose input can wait a moment: it gets fewer and larger batches, except during `caught_up`.

        If no move ever waits for it, it also `gives_way` to the moves.
        """
        self._pacer.gap_s, self._pacer.gives_way = self._log.read_gap_s, gives_way

    async def durable(self) -> None:
        """Waits until all that has been added is stored. Nothing that shows it may leave the process sooner."""
        target = self._added
        while self._stored < target:
            await self._next_change()

    async def confirm_ownership(self) -> None:
        """As `durable`, for an answer that may add nothing, and so might come from an owner that has been replaced.

        It also waits for proof that no other owner had written by now: a later commit, or else a read of the log.
        """
        self.checks_asked += 1
        target = self.checks_asked
        self._due.set()
        while self._checks_passed < target:
            await self._next_change()

    async def caught_up(self, source: Partition) -> None:
        """Waits until the handler has reacted to all that this input holds now."""
        with self._pacer.suspended():
            end = await self._log.end(source)
            while self._progress.consumed[source] < end:
                await self._next_change()

    async def until(self, condition: Callable[[], bool]) -> None:
        """Waits for something that is followed by a commit. Raises `NotOwnerError` if the lease ends first."""
        while not condition():
            await self._next_change()

    async def _next_change(self) -> None:
        self._require_running()
        await self._changed.wait()

    def _require_running(self) -> None:
        if self._ended:
            raise NotOwnerError(self.partition.number)

    # Only the writer and the committer call the rest.

    def follow_input(self, topic: str) -> AsyncGenerator[EntryBatch, None]:
        positions = {each: offset for each, offset in self._progress.consumed.items() if each.topic == topic}
        return self._pacer.follow(self._log, positions)

    def wake(self) -> None:
        self._due.set()

    async def until_due(self, timeout_s: float) -> bool:
        """False if nothing has come up in that time."""
        await (asyncio.sleep(0) if self._due.is_set() else wait_at_most(timeout_s, self._due.wait()))
        return self._due.is_set()

    def take(self) -> list[tuple[str, bytes]]:
        self._require_running()
        self._due.clear()
        taken, self._pending = self._pending, []
        return taken

    def note_read(self, batch: EntryBatch) -> None:
        self._progress.note_read(batch)
        self._due.set()
        self._notify()

    def note_stored(self, entries: list[tuple[str, bytes]], stop: int) -> None:
        self._progress.note_written(entries, stop)
        self._stored += len(entries)
        self._notify()

    @property
    def has_pending_checks(self) -> bool:
        return self._checks_passed < self.checks_asked

    def note_ownership_confirmed(self, checks_asked: int) -> None:
        if self._checks_passed < checks_asked:
            self._checks_passed = checks_asked
            self._notify()

    def end(self) -> None:
        self._ended = True
        self._notify()

    def _notify(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()
