"""Keeps track of where a partition's unfinished streams lie, so that taking over never reads its whole history."""

from collections.abc import Callable, Mapping

from google.protobuf.message import DecodeError

from rentier.platform.log import AUCTIONS, GAMES, TOURNAMENTS, Entry, EntryBatch, Log, Partition
from rentier.platform.log.offset_ranges import SEEK_ENTRIES, batches_over
from rentier.records.chain import is_seal
from rentier.v1.auction_pb2 import AuctionRecord
from rentier.v1.storage_pb2 import LiveStream, Place

_ENDS_A_STREAM: dict[str, Callable[[bytes], bool]] = {
    GAMES: is_seal,
    TOURNAMENTS: is_seal,
    AUCTIONS: lambda value: AuctionRecord.FromString(value).HasField("closed"),
}


class LiveIndex:
    """What is live in one partition as of `position`."""

    def __init__(self, partition: Partition, place: Place | None, only_starts: bool) -> None:
        self.partition, self._only_starts = partition, only_starts
        self.position = place.offset if place else 0
        self._bounds = {stream.key: list(stream.bounds) for stream in place.live} if place else {}

    def note(self, stop: int, last_values: Mapping[str, bytes]) -> None:
        """Moves on to `stop`, given the last value of each stream that has an entry on the way."""
        for key, value in last_values.items():
            bounds = self._bounds.get(key)
            if self._ends(value):
                self._bounds.pop(key, None)
            elif bounds and self._only_starts:
                continue
            elif bounds and self.position - bounds[-1] <= SEEK_ENTRIES:
                bounds[-1] = stop
            else:
                self._bounds.setdefault(key, []).extend((self.position, stop))
        self.position = stop

    def note_batch(self, batch: EntryBatch) -> None:
        self.note(batch.stop, {key: value for _, key, value in batch.entries})

    def _ends(self, value: bytes) -> bool:
        try:
            return _ENDS_A_STREAM[self.partition.topic](value)
        except DecodeError:
            return False  # whoever reads the stream reports it

    def streams(self) -> list[LiveStream]:
        return [LiveStream(key=key, bounds=bounds) for key, bounds in self._bounds.items()]

    async def load(self, log: Log) -> dict[str, list[Entry]]:
        """The entries of every live stream."""
        streams: dict[str, list[Entry]] = {key: [] for key in self._bounds}
        ranges = [pair for bounds in self._bounds.values() for pair in zip(bounds[::2], bounds[1::2], strict=True)]
        async for batch in batches_over(log, self.partition, ranges):
            for entry in batch.entries:
                # A key is used again for each auction of a game, and the earlier ones are not wanted.
                if entry.key in streams and entry.offset >= self._bounds[entry.key][0]:
                    streams[entry.key].append(entry)
        return streams
