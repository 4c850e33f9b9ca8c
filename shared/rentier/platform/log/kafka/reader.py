"""Reading any offset range of a partition, and finding where partitions end."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Iterable
from contextlib import asynccontextmanager

from aiokafka import AIOKafkaConsumer, ConsumerRecord, TopicPartition, errors

from rentier.errors import DamagedLogError
from rentier.platform.log import COMPACTED, Entry, Partition
from rentier.platform.log.kafka.connection import Closer, KafkaConfig, answered
from rentier.platform.log.kafka.empty_markers import tolerate_empty_markers

FETCH_BYTES = 256 << 10
# A fetch is measured while it is compressed, and may unpack to a thousand times that. So records that may be large
# are unpacked this many at a time, and a read ends once it has this many bytes.
LARGE_RECORDS, _READ_BYTES = 8, 1 << 20
# How often a consumer's background task wakes when nothing has happened. aiokafka's default is five times a second.
IDLE_FETCHER_MS = 2000
_CONSUMERS = 4
# A poll that meets only transaction markers moves on, but returns no sooner than this.
_POLL_MS = 10
_OffsetQuery = Callable[[list[TopicPartition]], Awaitable[dict[TopicPartition, int]]]

tolerate_empty_markers()


def as_entries(records: Iterable[ConsumerRecord]) -> list[Entry]:
    return [Entry(each.offset, (each.key or b"").decode(errors="replace"), each.value or b"") for each in records]


def missing(partition: Partition, offset: int) -> DamagedLogError:
    sentence = f"Offset {offset} of {partition} has been deleted from Kafka, or is damaged; restore it from a backup."
    return DamagedLogError(sentence)


async def _poll(
    consumer: AIOKafkaConsumer, place: TopicPartition, most: int, *, may_be_large: bool
) -> list[ConsumerRecord]:
    found, size = list[ConsumerRecord](), 0
    while len(found) < most and size < _READ_BYTES:
        step = min(LARGE_RECORDS, most) if may_be_large else most
        records = (await consumer.getmany(place, timeout_ms=0 if found else _POLL_MS, max_records=step)).get(place, ())
        found += records
        if len(records) < step or not may_be_large:
            break
        size += sum(len(record.value or b"") for record in records)
    return found


class Reader:
    def __init__(self, config: KafkaConfig, partitions: Collection[Partition], closer: Closer) -> None:
        self._config, self._closer = config, closer
        self._places = [config.place(partition) for partition in partitions]
        self._uncommitted, self._stable = self._paused("read_uncommitted"), self._paused("read_committed")
        self._idle: list[AIOKafkaConsumer] = []
        self._room = asyncio.Semaphore(_CONSUMERS)

    async def start(self) -> None:
        await self._start(self._uncommitted)
        await self._start(self._stable)

    def close(self) -> None:
        for consumer in (self._uncommitted, self._stable, *self._idle):
            self._closer.add(consumer.stop())

    async def ends(self, partitions: Collection[Partition]) -> dict[Partition, int]:
        return await self._offsets(self._uncommitted.end_offsets, partitions)

    async def stable_end(self, partition: Partition) -> int:
        """Where the first transaction begins that has no marker yet, or else the end."""
        return (await self.stable_ends([partition]))[partition]

    async def stable_ends(self, partitions: Collection[Partition]) -> dict[Partition, int]:
        return await self._offsets(self._stable.end_offsets, partitions)

    async def beginnings(self, partitions: Collection[Partition]) -> dict[Partition, int]:
        return await self._offsets(self._uncommitted.beginning_offsets, partitions)

    async def _offsets(self, ask: _OffsetQuery, partitions: Collection[Partition]) -> dict[Partition, int]:
        async with answered(self._config):
            found = await ask([self._config.place(partition) for partition in partitions])
        return {partition: found[self._config.place(partition)] for partition in partitions}

    async def read(self, partition: Partition, start: int, stop: int) -> tuple[list[ConsumerRecord], int]:
        """The committed records from `start` to a later offset, at most `stop`, and that offset."""
        place = self._config.place(partition)
        async with answered(self._config), self._consumer() as consumer:
            consumer.seek(place, start)
            consumer.resume(place)
            try:
                while True:
                    found = await _poll(consumer, place, stop - start, may_be_large=partition.topic in COMPACTED)
                    if (position := await consumer.position(place)) > start:
                        return [each for each in found if each.offset < stop], min(position, stop)
            except (errors.OffsetOutOfRangeError, errors.CorruptRecordException):
                raise missing(partition, start) from None
            finally:
                consumer.pause(place)
                consumer.seek(place, start)  # drops any records left over, which would delay the next fetch by 0.1 s

    async def read_all(self, partition: Partition, start: int, stop: int) -> list[ConsumerRecord]:
        found: list[ConsumerRecord] = []
        while start < stop:
            records, start = await self.read(partition, start, stop)
            found += records
        return found

    async def first_offset(self, partition: Partition, start: int, stop: int) -> int:
        """That of the first committed record in the range, or `stop` if there is none."""
        while start < stop:
            records, start = await self.read(partition, start, stop)
            if records:
                return int(records[0].offset)
        return stop

    async def last(
        self, partition: Partition, wanted: Callable[[ConsumerRecord], bool], first: int = 0, stop: int | None = None
    ) -> ConsumerRecord | None:
        """Looks back from `stop`, or else the end, to `first`, past markers and whatever was aborted."""
        stop, step = (await self.ends([partition]))[partition] if stop is None else stop, 4
        while stop > first:
            start = max(first, stop - step)
            for record in reversed(await self.read_all(partition, start, stop)):
                if wanted(record):
                    return record
            stop, step = start, min(step * 4, 10_000)
        return None

    @asynccontextmanager
    async def _consumer(self) -> AsyncIterator[AIOKafkaConsumer]:
        async with self._room:
            consumer = self._idle.pop() if self._idle else await self._new_consumer()
            try:
                yield consumer
            finally:
                self._idle.append(consumer)

    async def _new_consumer(self) -> AIOKafkaConsumer:
        consumer = self._paused("read_committed")
        try:
            await self._start(consumer)
        except BaseException:
            self._closer.add(consumer.stop())
            raise
        return consumer

    def _paused(self, isolation: str) -> AIOKafkaConsumer:
        """It is assigned everything at once, since each topic that it met later would cost a back-off."""
        consumer = AIOKafkaConsumer(
            isolation_level=isolation,
            auto_offset_reset="none",
            enable_auto_commit=False,
            # The next read waits behind any fetch that is still open.
            fetch_max_wait_ms=_POLL_MS,
            max_partition_fetch_bytes=FETCH_BYTES,
            consumer_timeout_ms=IDLE_FETCHER_MS,
            retry_backoff_ms=500,
            **self._config.client(),
        )
        consumer.assign(self._places)
        consumer.pause(*self._places)
        return consumer

    async def _start(self, consumer: AIOKafkaConsumer) -> None:
        await consumer.start()
        for place in self._places:
            consumer.seek(place, 0)
