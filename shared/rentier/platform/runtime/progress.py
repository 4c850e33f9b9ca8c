"""Tracks how far a partition's owner has read and written, and recovers that for the next owner."""

from collections.abc import Collection, Iterable

from rentier.platform.log import Appender, Entry, EntryBatch, Log, Partition, scan
from rentier.platform.runtime.live import LiveIndex
from rentier.platform.runtime.marks import IMPORTED, handler_input, without
from rentier.v1.storage_pb2 import Bookmark, Place

Streams = dict[str, list[Entry]]
"""The entries of unfinished streams, by key."""


class Progress:
    def __init__(self, own: Partition, consumed: dict[Partition, int], indexes: dict[Partition, LiveIndex]) -> None:
        self.consumed = consumed
        self.written = 0  # all that lies before this in its own partition is known here
        self._own, self._indexes = own, indexes
        self.offsets_since_checkpoint = 0

    @classmethod
    async def recover(
        cls,
        log: Log,
        appender: Appender,
        own: Partition,
        inputs: Iterable[Partition],
        whole: Collection[str],
        start_of: Collection[str],
    ) -> "Progress":
        """It keeps track of the live streams of the topics in `whole`, and of their beginnings for `start_of`."""
        checkpoint, bookmark = _places(await appender.checkpoint()), _places(await appender.bookmark())
        # Input that led to no record moves only the checkpoint.
        consumed = {p: max(places.get(p, Place()).offset for places in (checkpoint, bookmark)) for p in inputs}
        stops = consumed | {own: await log.end(own)}
        indexes = {
            p: LiveIndex(p, checkpoint.get(p), p.topic in start_of) for p in stops if p.topic in (*whole, *start_of)
        }
        progress = cls(own, consumed, indexes)
        progress.written = stops[own]
        for partition, index in indexes.items():
            async for batch in scan(log, partition, index.position, stops[partition]):
                index.note_batch(without((IMPORTED,), batch) if partition == own else handler_input(batch))
                progress.offsets_since_checkpoint += batch.stop - batch.start
        return progress

    async def live_streams(self, log: Log) -> dict[Partition, Streams]:
        return {partition: await index.load(log) for partition, index in self._indexes.items()}

    def note_read(self, batch: EntryBatch) -> None:
        self.consumed[batch.partition] = batch.stop
        self.offsets_since_checkpoint += batch.stop - batch.start
        if index := self._indexes.get(batch.partition):
            index.note_batch(batch)

    def note_written(self, entries: list[tuple[str, bytes]], stop: int) -> None:
        self.offsets_since_checkpoint += len(entries)
        self.written = stop
        if index := self._indexes.get(self._own):
            index.note(stop, {key: value for key, value in dict(entries).items() if not key.startswith(IMPORTED)})

    def bookmark(self) -> bytes:
        return Bookmark(places=[_place(p, offset) for p, offset in self.consumed.items()]).SerializeToString()

    def inputs_checkpoint(self) -> bytes:
        """Take it with the entries that the input has led to, and join it to `own_checkpoint` once they are stored."""
        self.offsets_since_checkpoint = 0
        return self._checkpoint(self.consumed)

    def own_checkpoint(self) -> bytes:
        index = self._indexes.get(self._own)
        return self._checkpoint({self._own: index.position} if index else {})

    def _checkpoint(self, offsets: dict[Partition, int]) -> bytes:
        places = [_place(p, offset, self._indexes.get(p)) for p, offset in offsets.items()]
        return Bookmark(places=places).SerializeToString()


def _place(partition: Partition, offset: int, index: LiveIndex | None = None) -> Place:
    return Place(
        topic=partition.topic, partition=partition.number, offset=offset, live=index.streams() if index else ()
    )


def _places(data: bytes) -> dict[Partition, Place]:
    return {Partition(place.topic, place.partition): place for place in Bookmark.FromString(data).places}
