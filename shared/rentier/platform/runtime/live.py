"""Keeps track of where a partition's unfinished streams lie, so that taking over never reads its whole history."""

from array import array
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence

from google.protobuf.message import DecodeError

from rentier.platform.clock import steady_clock
from rentier.platform.log import AUCTIONS, GAMES, TOURNAMENTS, Entry, EntryBatch, Log, Partition
from rentier.platform.log.offset_ranges import SEEK_ENTRIES, batches_over
from rentier.platform.slices import SLICE_MS, give_way
from rentier.records.chain import is_seal, parse_or_empty
from rentier.v1.auction_pb2 import AuctionRecord
from rentier.v1.chain_pb2 import Link
from rentier.v1.storage_pb2 import LiveStream, Place, UnloadedStream

_ENDS_A_STREAM: dict[str, Callable[[bytes], bool]] = {
    GAMES: is_seal,
    TOURNAMENTS: is_seal,
    AUCTIONS: lambda value: AuctionRecord.FromString(value).HasField("closed"),
}


class LiveIndex:
    """What is live in one partition as of `position`.

    With `wants_start`, it knows only where a stream begins, and only if that function accepts its first entry.
    """

    def __init__(
        self,
        log: Log,
        partition: Partition,
        place: Place,
        on_unloading: Callable[[], None],
        wants_start: Callable[[Entry], bool] | None = None,
    ) -> None:
        self.partition, self.position = partition, place.offset
        self._log, self._on_unloading, self._wants_start = log, on_unloading, wants_start
        self._bounds: dict[str, array[int]] = {}
        # The streams that a new owner does not read, each encoded as a checkpoint lists it.
        self._unloaded: dict[str, bytes] = {}
        for stream in place.live:
            if wants_start or stream.HasField("unloaded"):
                self._pack(stream)
            else:
                self._bounds[stream.key] = array("Q", stream.bounds)

    def __contains__(self, key: str) -> bool:
        return key in self._bounds or key in self._unloaded

    def note(self, stop: int, last_values: Mapping[str, bytes]) -> None:
        """Moves on to `stop`, given the last value of each stream that has an entry on the way."""
        for key, value in last_values.items():
            if key in self._unloaded:
                self._bounds[key] = array("Q", _unpack(self._unloaded.pop(key)).bounds)
            if self._ends(value):
                self._bounds.pop(key, None)
            elif (bounds := self._bounds.get(key)) is None:
                self._bounds[key] = array("Q", (self.position, stop))
            elif self.position - bounds[-1] <= SEEK_ENTRIES:
                bounds[-1] = stop
            else:
                bounds.extend((self.position, stop))
        self.position = stop

    def note_batch(self, batch: EntryBatch) -> None:
        last_values = {key: value for _, key, value in batch.entries}
        if self._wants_start is None:
            self.note(batch.stop, last_values)
            return
        for key, entry in {entry.key: entry for entry in reversed(batch.entries)}.items():
            if self._ends(last_values[key]):
                self._unloaded.pop(key, None)
            elif key not in self and parse_or_empty(Link, entry.value).seq == 0 and self._wants_start(entry):
                self._pack(LiveStream(key=key, bounds=(entry.offset, entry.offset + 1)))
        self.position = batch.stop

    def _ends(self, value: bytes) -> bool:
        try:
            return _ENDS_A_STREAM[self.partition.topic](value)
        except DecodeError:
            return False  # whoever reads the stream reports it

    def unload(self, key: str, summary: UnloadedStream | None = None) -> None:
        """Until the stream has another entry, a new owner gets the summary in its place. Call it only from `work`."""
        if key in self:
            self._pack(LiveStream(key=key, bounds=self._bounds_of(key), unloaded=summary or UnloadedStream()))
            self._bounds.pop(key, None)
            self._on_unloading()

    def is_unloaded(self, key: str) -> bool:
        return key in self._unloaded

    def unloaded(self) -> Iterator[tuple[str, UnloadedStream]]:
        return ((key, _unpack(packed).unloaded) for key, packed in list(self._unloaded.items()))

    def in_memory(self) -> list[str]:
        """The keys of the streams that are not unloaded."""
        return list(self._bounds)

    def list_in(self, place: Place) -> None:
        place.live.extend(LiveStream(key=key, bounds=bounds) for key, bounds in self._bounds.items())
        place.MergeFromString(b"".join(self._unloaded.values()))

    async def read(self, keys: Collection[str]) -> dict[str, list[Entry]]:
        """The entries, up to the present position, of those of these streams that are live."""
        bounds = {key: self._bounds_of(key)[:] for key in keys if key in self}
        streams: dict[str, list[Entry]] = {key: [] for key in bounds}
        ranges = [pair for each in bounds.values() for pair in zip(each[::2], each[1::2], strict=True)]
        began_ms = steady_clock()
        async for batch in batches_over(self._log, self.partition, ranges):
            for entry in batch.entries:
                # A key is used again for each auction of a game, and the earlier ones are not wanted.
                if entry.key in streams and bounds[entry.key][0] <= entry.offset < bounds[entry.key][-1]:
                    streams[entry.key].append(entry)
            if steady_clock() - began_ms >= SLICE_MS:
                await give_way()
                began_ms = steady_clock()
        return streams

    def _bounds_of(self, key: str) -> Sequence[int]:
        return self._bounds.get(key) or _unpack(self._unloaded[key]).bounds

    def _pack(self, stream: LiveStream) -> None:
        self._unloaded[stream.key] = Place(live=[stream]).SerializeToString()


def _unpack(packed: bytes) -> LiveStream:
    return Place.FromString(packed).live[0]
