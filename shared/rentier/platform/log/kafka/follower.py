"""Following partitions with FastStream, in batches.

Kafka is never told an offset. Whoever uses a batch stores its offset with the work that it led to.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from itertools import groupby
from operator import attrgetter
from typing import Any

from aiokafka import AIOKafkaConsumer, ConsumerRecord, TopicPartition, errors
from faststream import AckPolicy, security
from faststream.kafka import KafkaBroker
from faststream.kafka import TopicPartition as Assigned
from faststream.message import StreamMessage

from rentier.errors import DamagedLogError
from rentier.platform.log import SUBMISSIONS, EntryBatch, Partition
from rentier.platform.log.kafka.connection import Closer, KafkaConfig, answered
from rentier.platform.log.kafka.reader import FETCH_BYTES, IDLE_FETCHER_MS, LARGE_RECORDS, as_entries, missing

# It has a log handler of its own, and logs the end of every task.
logging.getLogger("faststream").setLevel(logging.ERROR)
# After an empty poll FastStream sleeps for as long as the poll took, which would delay new records. A poll returns
# as soon as it has records, so one that outlasts the subscription is never empty.
_POLL_MS = 24 * 3600 * 1000
_SUBSCRIPTION_S = 3600
_IDLE_S = 0.5
_RECORDS_PER_POLL = 4096
_SASL = {
    "PLAIN": security.SASLPlaintext,
    "SCRAM-SHA-256": security.SASLScram256,
    "SCRAM-SHA-512": security.SASLScram512,
}

_Polled = list[tuple[Partition, list[ConsumerRecord], int]]


class Follower:
    """`read` fills in where no batch comes: over markers and aborted records, and where FastStream hides an error."""

    def __init__(
        self,
        config: KafkaConfig,
        positions: dict[Partition, int],
        read: Callable[[Partition, int, int], Awaitable[EntryBatch]],
        closer: Closer,
    ) -> None:
        self._config, self._positions, self._read, self._closer = config, positions, read, closer
        self._partitions = {config.place(partition): partition for partition in positions}
        self._polled: asyncio.Queue[_Polled | DamagedLogError] = asyncio.Queue(1)
        self._wanted = asyncio.Event()

    @asynccontextmanager
    async def subscribed(self) -> AsyncIterator[AIOKafkaConsumer]:
        broker, may_be_large = self._broker(), any(each.topic == SUBMISSIONS for each in self._positions)
        subscriber = broker.subscriber(
            partitions=[Assigned(*place, declare=False) for place in self._partitions],
            batch=True,
            batch_timeout_ms=_POLL_MS,
            max_records=LARGE_RECORDS if may_be_large else _RECORDS_PER_POLL,
            max_partition_fetch_bytes=FETCH_BYTES,
            consumer_timeout_ms=IDLE_FETCHER_MS,
            ack_policy=AckPolicy.MANUAL,
            auto_offset_reset="none",
            isolation_level="read_committed",
            parser=_unparsed,
            decoder=_undecoded,
            no_reply=True,
        )

        async def enqueue(records: tuple[ConsumerRecord, ...]) -> None:
            await self._enqueue(subscriber.consumer, records)

        subscriber(enqueue)
        try:
            async with answered(self._config):
                await broker.start()
            consumer: Any = subscriber.consumer
            for place, partition in self._partitions.items():
                consumer.seek(place, self._positions[partition])
            consumer.getmany = partial(self._poll, consumer, consumer.getmany)
            self.expiry = asyncio.get_running_loop().time() + _SUBSCRIPTION_S
            yield consumer
        finally:
            self._closer.add(broker.stop())

    async def next_batches(self, consumer: AIOKafkaConsumer) -> list[EntryBatch]:
        """None at all if nothing has come for a while."""
        self._wanted.set()
        try:
            async with asyncio.timeout(_IDLE_S):
                polled = await self._polled.get()
        except TimeoutError:
            batches = [await self._read(*offsets) for offsets in self.undelivered(consumer)]
        else:
            if isinstance(polled, DamagedLogError):
                raise polled
            batches = [self._entry_batch(*part) for part in polled if part[2] > self._positions[part[0]]]
        self._positions.update({batch.partition: batch.stop for batch in batches})
        return batches

    def undelivered(self, consumer: AIOKafkaConsumer) -> list[tuple[Partition, int, int]]:
        """The offset ranges that the last fetch showed to be readable, and that have not been handed over."""
        ends = {partition: consumer.last_stable_offset(place) or 0 for place, partition in self._partitions.items()}
        return [(each, position, ends[each]) for each, position in self._positions.items() if position < ends[each]]

    async def _poll(self, consumer: AIOKafkaConsumer, getmany: Callable[..., Awaitable[Any]], **limits: int) -> Any:
        """Fetches only when a batch is wanted. Left alone, aiokafka fetches ahead, and so once for every commit."""
        await self._wanted.wait()
        consumer.resume(*self._partitions)
        try:
            records = await getmany(**limits)
        except errors.OffsetOutOfRangeError as error:  # FastStream would only log it, and poll again
            [(place, offset)] = error.args[0].items()
            await self._polled.put(missing(self._partitions[place], offset))
            raise
        consumer.pause(*self._partitions)
        self._wanted.clear()
        return records

    async def _enqueue(self, consumer: Any, records: tuple[ConsumerRecord, ...]) -> None:
        batch: _Polled = []
        for place, found in groupby(records, attrgetter("topic", "partition")):
            batch.append((self._partitions[place], list(found), await consumer.position(TopicPartition(*place))))
        await self._polled.put(batch)

    def _entry_batch(self, partition: Partition, records: list[ConsumerRecord], stop: int) -> EntryBatch:
        start = self._positions[partition]
        return EntryBatch(partition, start, stop, as_entries(record for record in records if record.offset >= start))

    def _broker(self) -> KafkaBroker:
        config = self._config
        protection = security.BaseSecurity(config.tls, use_ssl=config.tls is not None)
        if config.sasl_mechanism:
            protection = _SASL[config.sasl_mechanism](config.username, config.password, config.tls, bool(config.tls))
        return KafkaBroker(
            config.servers.split(","),
            client_id=config.prefix,
            security=protection,
            consumer_only=True,
            allow_auto_create_topics=False,
            apply_types=False,
            graceful_timeout=None,
            retry_backoff_ms=1000,
            logger=None,
        )


async def _unparsed(records: Any) -> StreamMessage[Any]:
    """FastStream's own parser fails on a header that is not UTF-8, and the batch would then be dropped."""
    return StreamMessage(raw_message=records, body=b"")


async def _undecoded(message: StreamMessage[Any]) -> Any:
    return message.raw_message
