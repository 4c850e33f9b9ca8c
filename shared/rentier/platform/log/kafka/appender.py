"""Writing one partition, in transactions that a newer owner can fence."""

import asyncio
import base64
import logging
from collections.abc import Sequence

from aiokafka import AIOKafkaProducer, errors

from rentier.platform.log import COMPACTED, FencedError, Partition
from rentier.platform.log.kafka.connection import Closer, KafkaConfig, answered
from rentier.platform.log.kafka.reader import Reader
from rentier.platform.log.kafka.topics import checkpoints_of
from rentier.platform.slices import in_slices

# The header of a commit's last record. A consumer group's offsets would cost two more requests, and they expire.
_BOOKMARK = "bookmark"
_BATCH_BYTES = 256 << 10
_CHUNK_BYTES = 512 << 10
# A dead owner's open transaction holds up readers until the next owner starts, or for this long.
_TRANSACTION_MS = 15_000
# About how long after a commit the broker writes its marker.
_MARKER_S = 0.004
_logger = logging.getLogger(__name__)


class KafkaAppender:
    def __init__(self, config: KafkaConfig, partition: Partition, reader: Reader, closer: Closer) -> None:
        self._config, self._partition, self._reader, self._closer = config, partition, reader, closer
        self._checkpoints = Partition(checkpoints_of(partition.topic), partition.number)
        self._producer = AIOKafkaProducer(
            transactional_id=config.name(f"{partition.topic}.{partition.number}"),
            transaction_timeout_ms=_TRANSACTION_MS,
            compression_type="zstd",
            max_batch_size=_BATCH_BYTES,
            **config.client(),
        )

    async def fence(self) -> None:
        """Starting the partition's one transactional id also settles whatever its last holder left open."""
        async with answered(self._config):
            await self._producer.start()
            for partition in (self._partition, self._checkpoints):
                end = (await self._reader.ends([partition]))[partition]
                if await self._reader.stable_end(partition) < end:
                    await self._abort_what_hangs(partition)
                    await self._until_stable(partition, end)

    async def _abort_what_hangs(self, partition: Partition) -> None:
        """A broker that restarts can call a transaction complete and never write its marker, which stops all readers.

        The next marker of the same producer ends it, so this aborts an empty transaction on the partition.
        """
        _logger.warning("Aborting a transaction that the broker left hanging on %s.", partition)
        await self._producer.begin_transaction()
        transaction = self._producer._txn_manager  # aiokafka has no public way to name a partition without a record
        transaction.maybe_add_partition_to_txn(self._config.place(partition))
        while transaction.partitions_to_add():  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        await self._producer.abort_transaction()

    async def _until_stable(self, partition: Partition, offset: int) -> None:
        pause_s = _MARKER_S
        await asyncio.sleep(pause_s)
        while await self._reader.stable_end(partition) < offset:  # noqa: ASYNC110
            await asyncio.sleep(pause_s := min(1.5 * pause_s, 0.2))

    async def append(self, entries: Sequence[tuple[str, bytes]], bookmark: bytes) -> int:
        records: Sequence[tuple[str, bytes | None]] = entries
        if self._partition.topic in COMPACTED:
            # Compaction drops a key whose value is null, and must not take a bookmark with it.
            records = [(key, value or None) for key, value in entries]
            records = [*records[:-1], entries[-1]] if bookmark else records
        return await self._commit(self._partition, records, [(_BOOKMARK, base64.b64encode(bookmark))])

    async def bookmark(self) -> bytes:
        last = await self._reader.last(self._partition, lambda record: _BOOKMARK in dict(record.headers))
        return base64.b64decode(dict(last.headers)[_BOOKMARK]) if last else b""

    async def save_checkpoint(self, checkpoint: bytes) -> None:
        """Each chunk's key is its number, so compaction keeps the whole of the last checkpoint."""
        chunks = [checkpoint[start : start + _CHUNK_BYTES] for start in range(0, len(checkpoint) or 1, _CHUNK_BYTES)]
        await self._commit(self._checkpoints, [(str(number), chunk) for number, chunk in enumerate(chunks)], [])

    async def checkpoint(self) -> bytes:
        first = (await self._reader.beginnings([self._checkpoints]))[self._checkpoints]  # these may be thrown away
        last = await self._reader.last(self._checkpoints, lambda record: (record.key or b"").isdigit(), first)
        if last is None:
            return b""
        earlier = await self._reader.read_all(self._checkpoints, last.offset - int(last.key), last.offset)
        return b"".join(record.value for record in (*earlier, last)) if len(earlier) == int(last.key) else b""

    async def close(self) -> None:
        self._closer.add(self._stop())

    async def _commit(
        self, partition: Partition, entries: Sequence[tuple[str, bytes | None]], last_headers: list[tuple[str, bytes]]
    ) -> int:
        producer, topic = self._producer, self._config.name(partition.topic)
        batches = [producer.create_batch()]
        async for left, (key, value) in in_slices(enumerate(entries, start=1 - len(entries))):
            headers = [] if left else last_headers
            while batches[-1].append(key=key.encode(), value=value, timestamp=None, headers=headers) is None:
                batches.append(producer.create_batch())
        async with answered(self._config):
            try:
                await producer.begin_transaction()
                # A commit can succeed though one of its batches has failed, so each is awaited first.
                for batch in batches:
                    stored = await (await producer.send_batch(batch, topic, partition=partition.number))
                await producer.commit_transaction()
            except errors.ProducerFenced:
                raise FencedError(f"Another process has taken over {self._partition}.") from None
            stop = int(stored.offset + batches[-1].record_count())
            # Only the marker makes a commit final. Without it, the records would share the next transaction's fate.
            await self._until_stable(partition, stop)
        return stop

    async def _stop(self) -> None:
        """Nothing unsent is wanted. `stop` would wait for it, and aiokafka has no public way to give it up."""
        self._producer._closed = True
        sending = self._producer._sender.sender_task
        while sending and not sending.done():
            sending.cancel()  # the first only makes it wait for the requests that it has under way
            await asyncio.sleep(0.01)
        await self._producer.client.close()
