"""Decoding what is read from the log."""

from typing import TypeVar

from google.protobuf.message import DecodeError, Message

from rentier.errors import DamagedLogError
from rentier.log import Entry, Partition

_M = TypeVar("_M", bound=Message)


def decode(kind: type[_M], partition: Partition, entry: Entry) -> _M:
    """A record that cannot be read is never skipped: it stops its reader, with its place."""
    try:
        return kind.FromString(entry.value)
    except DecodeError:
        raise DamagedLogError(f"The record at offset {entry.offset} of {partition} cannot be read.") from None
