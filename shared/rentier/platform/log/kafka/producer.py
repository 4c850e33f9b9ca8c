"""The producer of one partition's owner. The broker refuses its writes once a newer owner has started.

Kafka gives each start of a transactional id a higher epoch. A partition refuses a batch whose epoch is older than
the newest that it has seen, whether or not the batch is part of a transaction. So a commit that fits in one batch,
which is atomic by itself, takes one request where a transaction takes four. It is as safe because:

- A new owner writes a marker, which shows the partition its epoch, before it reads anything.
- Single batches are sent only while an empty transaction is open on the partition. Whoever starts the id aborts that,
  so even an owner from a release that wrote no marker of its own causes one.
- They are sent only on a connection that is older than that transaction. A partition forgets an epoch after a day with
  no write, but no connection stays open for so long unused, and a fenced owner cannot open a transaction.
"""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from aiokafka import AIOKafkaProducer, TopicPartition, errors
from aiokafka.conn import AIOKafkaConnection, CloseReason
from aiokafka.protocol.produce import ProduceRequest
from aiokafka.record.default_records import DefaultRecordBatch, DefaultRecordBatchBuilder

from rentier.platform.log import FencedError, Partition
from rentier.platform.log.kafka.connection import KafkaConfig, answered
from rentier.platform.slices import in_slices

Record = tuple[bytes, bytes | None, list[tuple[str, bytes]]]
"""A key, a value and headers."""

_BATCH_BYTES = 256 << 10
# A dead owner's open transaction, unless it is empty, holds up readers until the next owner starts, or for this long.
_TRANSACTION_MS = 15_000
# The empty transaction is replaced by the first write after it has reached the first age, or else ended at the second.
# The difference keeps markers from the end of a busy partition, where followers are slow to pass them.
_RENEW_AFTER_S, _END_AFTER_S = 5, 7
_RETRY_S = 0.1
_ALL_REPLICAS = -1


class FencedProducer:
    def __init__(self, config: KafkaConfig, partition: Partition) -> None:
        self._config, self._partition, self._place = config, partition, config.place(partition)
        self._producer = AIOKafkaProducer(
            transactional_id=config.name(f"{partition.topic}.{partition.number}"),
            transaction_timeout_ms=_TRANSACTION_MS,
            compression_type="zstd",
            max_batch_size=_BATCH_BYTES,
            **config.client(),
        )
        # aiokafka has no public way to send a batch outside a transaction, or to name a partition without a record.
        self._client, self._transaction = self._producer.client, self._producer._txn_manager
        self._loop = asyncio.get_running_loop()
        self._connection: AIOKafkaConnection | None = None  # to the leader, while the empty transaction is open
        self._opened_at = 0.0
        self._timer: asyncio.TimerHandle | None = None
        self._ending: asyncio.Task[None] | None = None

    async def start(self) -> None:
        """Takes the next epoch, which also settles whatever the last owner left open."""
        async with answered(self._config):
            await self._producer.start()
            await self._client.add_topic(self._place.topic)  # or it would keep track only of the checkpoints' leaders

    async def write_marker(self, partition: Partition) -> None:
        """Aborts an empty transaction. Its marker is in the partition by the time that the next one has opened."""
        async with self._writing():
            await self._open_transaction(self._config.place(partition))
            await self._producer.abort_transaction()

    async def send_single_batch(self, records: Sequence[Record]) -> int | None:
        """Returns the offset after the last record. None if they do not fit in one batch, and so were not sent."""
        if (batch := self._single_batch(records)) is None:
            return None
        async with self._writing():
            while (offset := await self._try_to_send(batch)) is None:
                await asyncio.sleep(_RETRY_S)
                await self._client.force_metadata_update()
        self._transaction.increment_sequence_number(self._place, len(records))
        self._timer = self._loop.call_at(self._opened_at + _END_AFTER_S, self._end_in_background)
        return offset + len(records)

    async def send_transaction(self, partition: Partition, records: Sequence[Record]) -> int:
        """Returns the offset after the last record. The transaction's marker follows a moment later."""
        producer = self._producer
        batches = [producer.create_batch()]
        async for key, value, headers in in_slices(records):
            while batches[-1].append(key=key, value=value, timestamp=None, headers=headers) is None:
                batches.append(producer.create_batch())
        async with self._writing():
            await self._end_empty_transaction()
            await producer.begin_transaction()
            # A commit can succeed though one of its batches has failed, so each is awaited first.
            for batch in batches:
                sent = await producer.send_batch(batch, self._config.name(partition.topic), partition=partition.number)
                stored = await sent
            await producer.commit_transaction()
        return int(stored.offset + batches[-1].record_count())

    async def stop(self) -> None:
        """Nothing unsent is wanted. aiokafka's `stop` would wait for it, and it has no public way to give it up."""
        if self._timer:
            self._timer.cancel()
        if self._ending:
            self._ending.cancel()
            await asyncio.gather(self._ending, return_exceptions=True)
        self._producer._closed = True
        sending = self._producer._sender.sender_task
        while sending and not sending.done():
            sending.cancel()  # the first only makes it wait for the requests that it has under way
            await asyncio.sleep(0.01)
        await self._client.close()

    @asynccontextmanager
    async def _writing(self) -> AsyncIterator[None]:
        if self._timer:
            self._timer.cancel()
        async with answered(self._config):
            try:
                if ending := self._ending:
                    await ending
                    self._ending = None
                yield
            except (errors.ProducerFenced, errors.InvalidProducerEpoch):
                raise FencedError(f"Another process has taken over {self._partition}.") from None

    def _single_batch(self, records: Sequence[Record]) -> bytes | None:
        builder = DefaultRecordBatchBuilder(
            magic=2,
            compression_type=DefaultRecordBatch.CODEC_ZSTD,
            is_transactional=False,
            producer_id=self._transaction.producer_id,
            producer_epoch=self._transaction.producer_epoch,
            base_sequence=self._transaction.sequence_number(self._place),
            batch_size=_BATCH_BYTES,
        )
        for offset, (key, value, headers) in enumerate(records):
            if builder.append(offset, None, key, value, headers) is None:
                return None
        return bytes(builder.build())

    async def _try_to_send(self, batch: bytes) -> int | None:
        """Its first offset, or None if it should be sent again. The broker knows a repeat by its sequence number."""
        if (connection := await self._confirmed_connection()) is None:
            return None
        topics = [(self._place.topic, [(self._place.partition, batch)])]
        request = ProduceRequest(None, _ALL_REPLICAS, int(self._config.timeout_s * 1000), topics)
        try:
            [(_, [(_, code, offset, *_)])] = (await connection.send(request)).topics
            if code:
                raise errors.for_code(code)()
        except errors.KafkaError as error:
            if not error.retriable:
                raise
            connection.close(CloseReason.CONNECTION_BROKEN)  # the partition may have another leader
            return None
        return int(offset)

    async def _confirmed_connection(self) -> AIOKafkaConnection | None:
        """None if the partition's leader cannot be reached just now."""
        is_young = self._loop.time() - self._opened_at < _RENEW_AFTER_S
        if not (is_young and self._connection and self._connection.connected()):
            await self._end_empty_transaction()
            leader = self._client.cluster.leader_for_partition(self._place)
            if leader not in (None, -1) and (connection := await self._client._get_conn(leader)):
                self._opened_at = self._loop.time()
                await self._open_transaction(self._place)
                self._connection = connection
        return self._connection

    async def _open_transaction(self, place: TopicPartition) -> None:
        """Returns once the coordinator has agreed."""
        await self._producer.begin_transaction()
        self._transaction.maybe_add_partition_to_txn(place)
        while self._transaction.partitions_to_add():  # noqa: ASYNC110
            await asyncio.sleep(0.002)
        if not self._transaction.is_in_transaction():
            await self._transaction.wait_for_transaction_end()  # it holds the refusal

    async def _end_empty_transaction(self) -> None:
        if self._connection:
            self._connection = None
            await self._producer.abort_transaction()

    def _end_in_background(self) -> None:
        """Kafka would fence an owner whose transaction timed out. The next write raises any failure of this."""
        self._ending = asyncio.create_task(self._end_empty_transaction())
