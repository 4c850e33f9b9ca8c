"""Finds a consistent cut of Kafka's topics while they are being written.

The partitions' ends cannot be read at one moment, so a commit may lie before its partition's end while the input that
caused it lies beyond another's. Its bookmark shows that, and it is left out, as is whatever followed from it. All that
was durable before the ends were read is consistent by itself, so none of it is ever left out.

A ladder and its matches' tournaments cause each other's records by calls, which no bookmark shows. So the ends are read
at a time when no ladder's log grows.
"""

import asyncio
from collections.abc import Collection, Mapping

from rentier.errors import UnavailableError
from rentier.platform.log import LADDERS, Cut, Partition
from rentier.platform.log.kafka.appender import last_commit
from rentier.platform.log.kafka.reader import Reader
from rentier.v1.storage_pb2 import Bookmark

_MOST_TRIES = 1000


async def ends_for_a_cut(reader: Reader, partitions: Collection[Partition]) -> dict[Partition, int]:
    ladders = [partition for partition in partitions if partition.topic == LADDERS]
    after = await reader.stable_ends(ladders)
    for _ in range(_MOST_TRIES):
        before, ends = after, await reader.stable_ends(partitions)
        if (after := await reader.stable_ends(ladders)) == before:
            return ends
    raise UnavailableError("The ladders are too busy for a consistent backup; pause them, or try again.")


async def cut_within(reader: Reader, ends: Mapping[Partition, int]) -> dict[Partition, Cut]:
    """The largest consistent cut. `ends` must be stable ends, which lie inside no transaction."""
    stops, found = dict(ends), await asyncio.gather(*(last_commit(reader, *each) for each in ends.items()))
    commits = dict(zip(ends, found, strict=True))
    while early := [partition for partition, commit in commits.items() if _reads_beyond(commit.bookmark, stops)]:
        for partition in early:
            commit = commits[partition] = await last_commit(reader, partition, commits[partition].stop - 1)
            # A reader's offset moves past the markers after a commit, so they stay in the cut.
            stops[partition] = await reader.first_offset(partition, commit.stop, stops[partition])
    return {partition: Cut(stops[partition], commit.bookmark) for partition, commit in commits.items()}


def _reads_beyond(bookmark: bytes, stops: Mapping[Partition, int]) -> bool:
    places = Bookmark.FromString(bookmark).places
    return any(place.offset > stops[Partition(place.topic, place.partition)] for place in places)
