"""Writing one partition: its entries, its bookmark and its checkpoints."""

import asyncio
import base64
from collections.abc import Sequence

from rentier.errors import InputError
from rentier.platform.log import COMPACTED, Cut, Partition
from rentier.platform.log.kafka.checkpoints import GENERATION, Checkpoint, checkpoint_partition, read_checkpoint
from rentier.platform.log.kafka.connection import Closer, KafkaConfig, answered
from rentier.platform.log.kafka.producer import FencedProducer, Record
from rentier.platform.log.kafka.reader import Reader
from rentier.platform.slices import in_slices

# The header of a commit's last record. A consumer group's offsets would cost two more requests, and they expire.
_BOOKMARK = "bookmark"
# About how long after a commit the broker writes its marker.
_MARKER_S = 0.004


async def last_commit(reader: Reader, partition: Partition, stop: int | None = None) -> Cut:
    """Up to the end of the last commit that lies before `stop`, or in the whole partition."""
    last = await reader.last(partition, lambda record: _BOOKMARK in dict(record.headers), stop=stop)
    return Cut(last.offset + 1, base64.b64decode(dict(last.headers)[_BOOKMARK])) if last else Cut(0, b"")


class KafkaAppender:
    def __init__(self, config: KafkaConfig, partition: Partition, reader: Reader, closer: Closer) -> None:
        self._config, self._partition, self._reader, self._closer = config, partition, reader, closer
        self._checkpoints, self._checkpoint = checkpoint_partition(partition), b""
        self._producer = FencedProducer(config, partition)

    async def fence(self) -> None:
        """From its marker on, the partition refuses earlier owners. Writing a second marker waits for the first.

        The markers also end a hanging transaction, which stops all readers. A broker that restarts can leave one, by
        calling a transaction complete and never writing its marker.

        It also leaves a checkpoint of this generation, so that no earlier release can take the partition back.
        """
        partitions = (self._partition, self._checkpoints)
        # Each step has its own deadline. With one for all, claims that crowd a slow broker would start over for ever.
        await self._producer.start()
        for partition in partitions:
            await self._producer.write_marker(partition)
        for partition, end in (await self._reader.ends(partitions)).items():
            await self._until_stable(partition, end)
        self._checkpoint, generation = await read_checkpoint(self._reader, self._partition)
        if generation > GENERATION:
            raise InputError(f"A newer rentier has written {self._partition}, so upgrade this instance.")
        if generation < GENERATION:
            await self.save_checkpoint(self._checkpoint)

    async def _until_stable(self, partition: Partition, offset: int) -> None:
        pause_s = _MARKER_S
        await asyncio.sleep(pause_s)
        async with answered(self._config):
            while await self._reader.stable_end(partition) < offset:  # noqa: ASYNC110
                await asyncio.sleep(pause_s := min(1.5 * pause_s, 0.2))

    async def append(self, entries: Sequence[tuple[str, bytes]], bookmark: bytes) -> int:
        # Compaction drops a key whose value is null, and must not take a bookmark with it.
        empty = None if self._partition.topic in COMPACTED else b""
        records: list[Record] = [(key.encode(), value or empty, []) async for key, value in in_slices(entries)]
        key, value, _ = records[-1]
        records[-1] = key, (value or b"") if bookmark else value, [(_BOOKMARK, base64.b64encode(bookmark))]
        return await self._producer.send_single_batch(records) or await self._commit(self._partition, records)

    async def bookmark(self) -> bytes:
        return (await last_commit(self._reader, self._partition)).bookmark

    async def save_checkpoint(self, checkpoint: bytes) -> None:
        await self._commit(self._checkpoints, Checkpoint(checkpoint).records())
        self._checkpoint = checkpoint

    async def checkpoint(self) -> bytes:
        return self._checkpoint

    async def close(self) -> None:
        self._closer.add(self._producer.stop())

    async def _commit(self, partition: Partition, records: Sequence[Record]) -> int:
        stop = await self._producer.send_transaction(partition, records)
        # Only the marker makes a commit final. Without it, the records would share the next transaction's fate.
        await self._until_stable(partition, stop)
        return stop
