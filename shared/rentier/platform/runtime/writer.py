"""Owns a service's partitions of the log, and runs a handler for each. Every write to the log goes through it."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass, field
from typing import Generic, Protocol, TypeVar

from rentier.errors import NotOwnerError
from rentier.platform.log import Appender, EntryBatch, Log, Partition, owning, partition_of, partitions_of
from rentier.platform.runtime.committer import Committer
from rentier.platform.runtime.lease import PartitionLease
from rentier.platform.runtime.marks import IMPORTED, handler_input
from rentier.platform.runtime.progress import Progress, StartFilter, Streams


class PartitionHandler(Protocol):
    """A service's state and decisions for one partition. It never awaits, so each of its steps is in one commit."""

    def react(self, batch: EntryBatch) -> None:
        """Deals with input. What it adds is stored together with the input's offset, so it happens once."""

    def work(self) -> bool:
        """Does a bounded share of what needs no input, and says whether more is left."""


_H = TypeVar("_H", bound=PartitionHandler)


@dataclass(frozen=True, kw_only=True)
class WriterConfig(Generic[_H]):
    """What a service writes and reads, and how it sets up a handler from the streams that are still live.

    `set_up` gets the live streams of the topics in `remembers`, except those that were unloaded. For the topics in
    `remembers_start_of` it gets none, and the handler reads a stream's first entry when it needs it.

    `prepare` is awaited just before the handler reacts to a batch, to read back what the batch calls for.

    With `only_partition_of`, the whole topic lies in the partition of that key, and no other is claimed.
    """

    writes: str
    only_partition_of: str = ""
    reads_own_share_of: Sequence[str] = ()
    reads_all_of: Sequence[str] = ()
    remembers: Sequence[str]
    remembers_start_of: Mapping[str, StartFilter] = field(default_factory=dict)
    set_up: Callable[[PartitionLease, dict[Partition, Streams]], Awaitable[_H]]
    prepare: Callable[[_H, EntryBatch], Awaitable[None]] | None = None


@dataclass
class _Claim(Generic[_H]):
    settled: asyncio.Event = field(default_factory=asyncio.Event)
    served: tuple[_H, PartitionLease] | None = None


class Writer(Generic[_H]):
    def __init__(self, log: Log, config: WriterConfig[_H]) -> None:
        self.topic = config.writes
        self.positions: dict[int, dict[Partition, int]] = {}  # in each partition's inputs, as last seen here
        self._log, self._config = log, config
        self._claims: dict[int, _Claim[_H]] = {}
        self._starting: dict[str, asyncio.Event] = {}

    @property
    def handlers(self) -> list[_H]:
        return [claim.served[0] for claim in list(self._claims.values()) if claim.served]

    async def handler_for(self, key: str) -> _H:
        """Waits while the key's partition is being taken over here. Raises `NotOwnerError` if it is not served here."""
        return (await self._served(self._number_of(key)))[0]

    async def handler_at(self, number: int) -> _H:
        return (await self._served(number))[0]

    @asynccontextmanager
    async def founding(self, key: str) -> AsyncIterator[tuple[_H, PartitionLease]]:
        """For starting a stream at most once. Inside, any earlier start of it is durable, and no other is under way.

        What is added inside is durable when this ends.
        """
        while earlier := self._starting.get(key):
            await earlier.wait()
        self._starting[key] = asyncio.Event()
        try:
            handler, lease = await self._served(self._number_of(key))
            await lease.durable()
            yield handler, lease
            await lease.durable()
        finally:
            self._starting.pop(key).set()

    async def import_stream(self, key: str, values: Sequence[bytes], exists: Callable[[], Awaitable[bool]]) -> bool:
        """Stores a finished stream from another log, in one commit, unless it `exists`. True if it existed."""
        async with self.founding(key) as (_, lease):
            existed = await exists()
            for value in () if existed else values:
                lease.add(IMPORTED + key, value)
        return existed

    def writes_to(self, number: int) -> bool:
        return not self._config.only_partition_of or number == self._number_of(self._config.only_partition_of)

    async def own(self, number: int) -> None:
        """Fences the partition, reads what is live in it, and serves it until cancelled or until anything fails."""
        if not self.writes_to(number):
            await asyncio.Future()
        claim = self._claims[number] = _Claim()
        try:
            async with owning(self._log, Partition(self.topic, number)) as appender:
                await self._serve(Partition(self.topic, number), appender, claim)
        finally:
            if self._claims.get(number) is claim:
                del self._claims[number]
            claim.settled.set()

    def _number_of(self, key: str) -> int:
        return partition_of(self._log, self.topic, key).number

    async def _served(self, number: int) -> tuple[_H, PartitionLease]:
        if claim := self._claims.get(number):
            await claim.settled.wait()
            if claim.served:
                return claim.served
        raise NotOwnerError(number)

    async def _serve(self, partition: Partition, appender: Appender, claim: _Claim[_H]) -> None:
        log, config = self._log, self._config
        inputs = [Partition(topic, partition.number) for topic in config.reads_own_share_of]
        inputs += partitions_of(log, *config.reads_all_of)
        progress = await Progress.recover(log, appender, partition, inputs, config.remembers, config.remembers_start_of)
        self.positions[partition.number] = progress.consumed
        async with asyncio.TaskGroup() as tasks:
            lease = PartitionLease(log, partition, progress, tasks)
            try:
                handler = await config.set_up(lease, await progress.live_streams())
                claim.served = handler, lease
                claim.settled.set()
                # Apart, so that an auction's result does not queue behind a round of 25,000 tables.
                for topic in (*config.reads_own_share_of, *config.reads_all_of):
                    tasks.create_task(self._read(handler, lease, topic))
                await Committer(log, appender, lease, progress).run(handler.work)
            finally:
                claim.served = None
                lease.end()

    async def _read(self, handler: _H, lease: PartitionLease, topic: str) -> None:
        async with aclosing(lease.follow_input(topic)) as batches:
            async for batch in batches:
                fresh = handler_input(batch)
                if self._config.prepare:
                    await self._config.prepare(handler, fresh)
                try:
                    handler.react(fresh)
                except BaseException:
                    lease.end()  # half a reaction must not be committed before the cancellation arrives
                    raise
                lease.note_read(fresh)
