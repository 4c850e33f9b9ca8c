"""Encodes a cursor, which says how far somebody has read the notices.

A source is a partition that notices come from. Each is projected independently, so a cursor has a place in each.
"""

from base64 import b64decode, urlsafe_b64encode
from collections.abc import Sequence
from contextlib import suppress
from zlib import crc32

from google.protobuf.message import DecodeError

from rentier.errors import InputError
from rentier.platform.log import AUCTIONS, GAMES, TOURNAMENTS, Partition
from rentier.v1.notification_service_pb2 import NoticeCursor

Places = Sequence[int]
"""For each source, the first place that is still to be read."""

BAD_CURSOR = "BAD_CURSOR"
# Cursors and the ids of notices depend on this order.
TOPICS = (TOURNAMENTS, GAMES, AUCTIONS)


def source_of(partition: Partition) -> int:
    return partition.number * len(TOPICS) + TOPICS.index(partition.topic)


def topic_of(source: int) -> str:
    return TOPICS[source % len(TOPICS)]


class Cursors:
    def __init__(self, log_identity: str, sources: int) -> None:
        self.beginning: Places = (0,) * sources
        self._log = crc32(log_identity.encode())

    def write(self, places: Places) -> str:
        return urlsafe_b64encode(NoticeCursor(log=self._log, places=places).SerializeToString()).decode()

    def read(self, cursor: str) -> Places:
        if not cursor:
            return self.beginning
        with suppress(ValueError, DecodeError):
            read = NoticeCursor.FromString(b64decode(cursor, altchars="-_", validate=True))
            if read.log == self._log and len(read.places) == len(self.beginning):
                return tuple(read.places)
        raise InputError("The cursor or page token is not one that this server gave.", BAD_CURSOR)


def reaches(places: Places, other: Places) -> bool:
    return all(mine >= theirs for mine, theirs in zip(places, other, strict=True))
