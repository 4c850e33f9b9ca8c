"""The one way in which a service writes to the log."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from contextlib import aclosing
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from rentier.log import Appender, Log, Page, Partition, partition_of, partitions_of
from rentier.runtime.progress import Progress, Streams
from rentier.runtime.tenure import Tenure

CHECKPOINT_ENTRIES = 20_000


class Desk(Protocol):
    """A service's memory and decisions for one partition. It never waits, so each of its steps commits whole."""

    def react(self, page: Page) -> None:
        """Deals with input. What it adds is stored together with the input's offset, so it happens once."""

    def work(self) -> bool:
        """Does a bounded share of what needs no input, and says whether more is left."""


_D = TypeVar("_D", bound=Desk)


@dataclass(frozen=True, kw_only=True)
class Role(Generic[_D]):
    """What a service writes and reads, and how it sets up a desk from the streams that are still live."""

    writes: str
    reads_own_share_of: Sequence[str] = ()
    reads_all_of: Sequence[str] = ()
    remembers: Sequence[str]
    set_up: Callable[[Tenure, dict[Partition, Streams]], Awaitable[_D]]


class Writer(Generic[_D]):
    def __init__(self, log: Log, role: Role[_D]) -> None:
        self.topic = role.writes
        self._log, self._role = log, role
        self._desks: dict[int, _D] = {}
        self._serving: defaultdict[int, asyncio.Event] = defaultdict(asyncio.Event)

    async def desk_for(self, key: str) -> _D:
        """Waits until the key's partition is served here."""
        number = partition_of(self._log, self.topic, key).number
        while number not in self._desks:
            await self._serving[number].wait()
        return self._desks[number]

    async def own(self, number: int) -> None:
        """Fences the partition, reads what is live in it, and serves it until cancelled or until anything fails."""
        log, role, partition = self._log, self._role, Partition(self.topic, number)
        inputs = [Partition(topic, number) for topic in role.reads_own_share_of]
        inputs += partitions_of(log, *role.reads_all_of)
        appender = await log.claim(partition)
        try:
            progress = await Progress.recover(log, appender, partition, inputs, role.remembers)
            async with asyncio.TaskGroup() as tasks:
                tenure = Tenure(log, partition, progress, tasks)
                try:
                    desk = self._desks[number] = await role.set_up(tenure, await progress.live_streams(log))
                    self._serving[number].set()
                    tasks.create_task(self._read(desk, tenure, progress))
                    await self._commit(desk, tenure, progress, appender)
                finally:
                    self._desks.pop(number, None)
                    self._serving[number].clear()
                    tenure.end()
        finally:
            await appender.close()

    async def _read(self, desk: _D, tenure: Tenure, progress: Progress) -> None:
        async with aclosing(self._log.follow(progress.consumed)) as pages:
            async for page in pages:
                try:
                    desk.react(page)
                except BaseException:
                    tenure.end()  # half a reaction must not be committed before the cancellation arrives
                    raise
                tenure.note_read(page)

    async def _commit(self, desk: _D, tenure: Tenure, progress: Progress, appender: Appender) -> None:
        tenure.wake()
        while True:
            await tenure.until_due()
            more = desk.work()
            entries = tenure.take()
            due = progress.entries_since_checkpoint >= CHECKPOINT_ENTRIES
            inputs = progress.inputs_checkpoint() if due else b""
            if entries:
                tenure.note_stored(entries, await appender.append(entries, progress.bookmark()))
            if due:
                await appender.save_checkpoint(inputs + progress.own_checkpoint())
            if more:
                tenure.wake()
