"""Tracks how far a partition's owner has read and written, and recovers that for the next owner."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import partial

from rentier.platform.log import Appender, Entry, EntryBatch, Log, Partition, scan
from rentier.platform.runtime.live import LiveIndex
from rentier.platform.runtime.marks import IMPORTED, handler_input, without
from rentier.v1.storage_pb2 import Bookmark, Place

Streams = dict[str, list[Entry]]
"""The entries of unfinished streams, by key."""

StartFilter = Callable[[Partition, Entry], bool]
"""Says whether the writer of that partition needs the stream that begins with this entry."""

# Unloading counts as this many entries, which is enough for a checkpoint once the partition falls quiet.
_UNLOADING_ENTRIES = 100


class Progress:
    def __init__(self, own: Partition, consumed: dict[Partition, int]) -> None:
        self.consumed = consumed
        self.written = 0  # all that lies before this in its own partition is known here
        self.indexes: dict[Partition, LiveIndex] = {}
        self._own = own
        self.offsets_since_checkpoint = 0

    @classmethod
    async def recover(
        cls,
        log: Log,
        appender: Appender,
        own: Partition,
        inputs: Iterable[Partition],
        whole: Collection[str],
        start_of: Mapping[str, StartFilter],
    ) -> "Progress":
        """It keeps track of the live streams of the topics in `whole`, and of their beginnings for `start_of`."""
        checkpoint, bookmark = _places(await appender.checkpoint()), _places(await appender.bookmark())
        # Input that led to no record moves only the checkpoint.
        consumed = {p: max(places.get(p, Place()).offset for places in (checkpoint, bookmark)) for p in inputs}
        stops = consumed | {own: await log.end(own)}
        progress = cls(own, consumed)
        progress.written = stops[own]
        for partition in (each for each in stops if each.topic in (*whole, *start_of)):
            wanted = partial(start_of[partition.topic], own) if partition.topic in start_of else None
            index = LiveIndex(log, partition, checkpoint.get(partition, Place()), progress._note_unloading, wanted)
            progress.indexes[partition] = index
            async for batch in scan(log, partition, index.position, stops[partition]):
                index.note_batch(without((IMPORTED,), batch) if partition == own else handler_input(batch))
                progress.offsets_since_checkpoint += batch.stop - batch.start
        return progress

    async def live_streams(self) -> dict[Partition, Streams]:
        """Those that a new owner needs at once."""
        return {partition: await index.read(index.in_memory()) for partition, index in self.indexes.items()}

    def _note_unloading(self) -> None:
        self.offsets_since_checkpoint = max(self.offsets_since_checkpoint, _UNLOADING_ENTRIES)

    def note_read(self, batch: EntryBatch) -> None:
        self.consumed[batch.partition] = batch.stop
        self.offsets_since_checkpoint += batch.stop - batch.start
        if index := self.indexes.get(batch.partition):
            index.note_batch(batch)

    def note_written(self, entries: list[tuple[str, bytes]], stop: int) -> None:
        self.offsets_since_checkpoint += len(entries)
        self.written = stop
        if index := self.indexes.get(self._own):
            index.note(stop, {key: value for key, value in dict(entries).items() if not key.startswith(IMPORTED)})

    def bookmark(self) -> bytes:
        return Bookmark(places=[_place(p, offset) for p, offset in self.consumed.items()]).SerializeToString()

    def inputs_checkpoint(self) -> bytes:
        """Take it with the entries that the input has led to, and join it to `own_checkpoint` once they are stored."""
        self.offsets_since_checkpoint = 0
        return self._checkpoint(self.consumed)

    def own_checkpoint(self) -> bytes:
        index = self.indexes.get(self._own)
        return self._checkpoint({self._own: index.position} if index else {})

    def _checkpoint(self, offsets: dict[Partition, int]) -> bytes:
        checkpoint = Bookmark()
        for partition, offset in offsets.items():
            place = checkpoint.places.add(topic=partition.topic, partition=partition.number, offset=offset)
            if index := self.indexes.get(partition):
                index.list_in(place)
        return checkpoint.SerializeToString()


def _place(partition: Partition, offset: int) -> Place:
    return Place(topic=partition.topic, partition=partition.number, offset=offset)


def _places(data: bytes) -> dict[Partition, Place]:
    return {Partition(place.topic, place.partition): place for place in Bookmark.FromString(data).places}
