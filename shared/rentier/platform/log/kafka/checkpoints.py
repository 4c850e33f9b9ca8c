"""Stores a partition's checkpoint on Kafka, in chunks, with the generation of the release that wrote it."""

from typing import NamedTuple

from rentier.platform.log import Partition
from rentier.platform.log.kafka.producer import Record
from rentier.platform.log.kafka.reader import Reader
from rentier.platform.log.kafka.topics import checkpoints_of

GENERATION = 2
"""Raise it when the last release would misread what this one writes, or cannot answer its calls. 0.1.0 is 1."""

# No protobuf message begins with this. So 0.1.0, which knows no generations, fails before it can write anything.
_MARK = b"\0"
_CHUNK_BYTES = 512 << 10


class Checkpoint(NamedTuple):
    content: bytes
    generation: int = GENERATION

    def records(self) -> list[Record]:
        """Each chunk's key is its number, so compaction keeps the whole of the last checkpoint."""
        stored = _MARK + bytes([self.generation]) + self.content
        chunks = (stored[start : start + _CHUNK_BYTES] for start in range(0, len(stored), _CHUNK_BYTES))
        return [(b"%d" % number, chunk, []) for number, chunk in enumerate(chunks)]


def checkpoint_partition(partition: Partition) -> Partition:
    return Partition(checkpoints_of(partition.topic), partition.number)


async def read_checkpoint(reader: Reader, partition: Partition) -> Checkpoint:
    """If there is none, it is empty, and of the first generation."""
    place, stored = checkpoint_partition(partition), b""
    first = (await reader.beginnings([place]))[place]  # these may be thrown away
    if last := await reader.last(place, lambda record: (record.key or b"").isdigit(), first):
        earlier = await reader.read_all(place, last.offset - int(last.key), last.offset)
        if len(earlier) == int(last.key):
            stored = b"".join(record.value for record in (*earlier, last))
    return Checkpoint(stored[2:], stored[1]) if stored.startswith(_MARK) else Checkpoint(stored, 1)
