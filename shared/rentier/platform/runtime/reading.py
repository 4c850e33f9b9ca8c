"""Decoding what is read from the log.

A record that cannot be read is reported with its place. Its key still says whose it is, so it holds up only that game
or tournament.
"""

import logging
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from google.protobuf.message import DecodeError, Message

from rentier.errors import DamagedLogError
from rentier.platform.log import LADDERS, TOURNAMENTS, Entry, EntryBatch, Partition
from rentier.platform.metrics import UNREADABLE_RECORDS

_M = TypeVar("_M", bound=Message)
_STREAM_FIELDS = {TOURNAMENTS: "tournament_id", LADDERS: "ladder_id"}
_logger = logging.getLogger(__name__)


class UnreadableRecordError(DamagedLogError):
    def __init__(self, partition: Partition, offset: int, key: str) -> None:
        super().__init__(f"The record of {key[:80]!r} at offset {offset} of {partition} cannot be read.")
        self.partition, self.offset, self.key = partition, offset, key

    def report(self) -> None:
        topic, number = self.partition
        UNREADABLE_RECORDS.labels(topic).inc()
        whose = {_STREAM_FIELDS.get(topic, "game_id").removesuffix("_id"): self.key[:80]}
        _logger.error("%s", self, extra={"topic": topic, "partition": number, "offset": self.offset, **whose})


def decode(kind: type[_M], partition: Partition, entry: Entry) -> _M:
    """Many bytes parse as protobuf by chance, so a record must also name the stream that it is stored under."""
    try:
        record: Any = kind.FromString(entry.value)
        if entry.key and entry.key == getattr(record, _STREAM_FIELDS.get(partition.topic, "game_id")):
            return record  # type: ignore[no-any-return]
    except DecodeError:
        pass
    raise UnreadableRecordError(partition, entry.offset, entry.key)


def decode_or_report(kind: type[_M], partition: Partition, entry: Entry) -> _M | None:
    try:
        return decode(kind, partition, entry)
    except UnreadableRecordError as error:
        error.report()
        return None


def readable(kind: type[_M], batch: EntryBatch) -> Iterator[_M]:
    return (record for entry in batch.entries if (record := decode_or_report(kind, batch.partition, entry)) is not None)


def whole_stream(kind: type[_M], partition: Partition, entries: Sequence[Entry]) -> list[_M]:
    """Empty if any of it cannot be read."""
    try:
        return [decode(kind, partition, entry) for entry in entries]
    except UnreadableRecordError as error:
        error.report()
        return []
