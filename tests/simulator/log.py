"""The product's `Log`, as a process reaches the simulated broker."""

import asyncio
from contextlib import suppress
from contextvars import ContextVar
from functools import partial

from rentier.errors import StorageError, UnavailableError
from rentier.platform.log import FencedError
from rentier.platform.log.kafka.log import KafkaLog
from tests.simulator.faults import Fault
from tests.simulator.loop import current_process
from tests.simulator.world import settle

LAG_S = ContextVar("lag", default=0)
"""A follower in this context is up to so long behind, and gets more in a page."""

_SINGLE_BATCH_ENTRIES = 6  # far fewer than on Kafka, so that there are transactions too


def _no_answer():
    return UnavailableError("The broker does not answer.")


def _unless_fenced(commit):
    with suppress(FencedError):
        commit()


class SimulatedLog:
    identity = "simulated"
    read_gap_s = KafkaLog.read_gap_s

    def __init__(self, world, broker):
        self.partition_count, self.commit_gap_s = broker.partition_count, broker.commit_gap_s
        self._world, self._broker, self._stores = world, broker, broker.stores

    async def claim(self, partition):
        store = self._stores[partition]
        epoch = await self.request(partial(store.fence, current_process()))
        await self.request(partial(store.write_marker, epoch))
        self._world.say(f"owns {partition} in epoch {epoch}")
        return _Appender(self._world, self, store, epoch)

    async def end(self, partition):
        return await self.answer(self._stores[partition].end)

    async def ends(self, partitions):
        return await self.answer({partition: self._stores[partition].end for partition in partitions})

    async def read(self, partition, start, stop):
        store = self._stores[partition]
        assert start < stop <= store.end, f"{start} to {stop} is no stretch of {partition}."
        await self._until_readable({partition: start})
        return await self.answer(self._page(store, start, stop))

    async def follow(self, positions, pause=None):
        positions = dict(positions)
        while True:
            store = self._stores[self._world.random.choice(await self._until_readable(positions))]
            if lag_s := LAG_S.get():
                await asyncio.sleep(self._world.random.uniform(0, lag_s))
            await self.answer(None)
            page = self._page(store, positions[store.partition], store.stable)
            positions[store.partition] = page.stop
            caught_up = all(self._stores[each].stable <= offset for each, offset in positions.items())
            yield page
            if pause and caught_up:
                await pause()

    async def request(self, change):
        """Once sent, it is carried out even if its sender has died or given up."""
        world, answer = self._world, self._world.loop.create_future()

        def arrive():
            try:
                outcome = change()
            except StorageError as error:
                outcome = error
            world.later(self._latency(), settle, answer, outcome)

        world.later(self._latency(), arrive)
        return await answer

    async def answer(self, value):
        await asyncio.sleep(self._latency())
        if self._world.strikes(Fault.READ_FAILED):
            raise _no_answer()
        return value

    def _latency(self):
        return self._world.delay() if self._world.strikes(Fault.LOG_SLOW) else self._world.latency()

    def _page(self, store, start, stop):
        return store.page(start, min(stop, store.stable, start + self._broker.page_offsets))

    async def _until_readable(self, positions):
        while not (readable := [each for each, offset in positions.items() if self._stores[each].stable > offset]):
            waiter = self._world.loop.create_future()
            for partition in positions:
                self._stores[partition].waiters.append(waiter)
            await waiter
        return readable


class _Appender:
    def __init__(self, world, log, store, epoch):
        self._world, self._log, self._store, self._epoch = world, log, store, epoch
        self._is_usable = True

    async def append(self, entries, bookmark):
        assert entries, "An append is empty."
        assert self._is_usable, "An appender is used after its failure or its close, or for two appends at once."
        world, store, self._is_usable = self._world, self._store, False
        world.note_write()
        if len(entries) <= _SINGLE_BATCH_ENTRIES:
            commit = partial(store.append_single_batch, self._epoch, list(entries), bookmark)
        else:
            commit = partial(store.commit, self._epoch, bookmark)
            await self._log.request(partial(store.send, self._epoch, list(entries)))
        if world.strikes(Fault.APPEND_FAILED, store.partition):
            raise _no_answer()
        if world.strikes(Fault.APPEND_LATE, store.partition):
            world.later(world.random.uniform(0, 0.2), _unless_fenced, commit)
            raise _no_answer()
        stop = await self._log.request(commit)
        if world.strikes(Fault.APPEND_UNANSWERED, store.partition):
            raise _no_answer()
        self._is_usable = True
        return stop

    async def bookmark(self):
        return await self._log.answer(self._store.bookmark)

    async def save_checkpoint(self, checkpoint):
        await self._log.request(partial(self._store.save_checkpoint, self._epoch, checkpoint))

    async def checkpoint(self):
        if self._store.checkpoint and self._world.strikes(Fault.CHECKPOINT_LOST, self._store.partition):
            self._store.checkpoint = b""
        return await self._log.answer(self._store.checkpoint)

    async def close(self):
        self._is_usable = False
