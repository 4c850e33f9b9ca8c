"""Checks a stream from another log before it is imported."""

from collections.abc import Sequence
from typing import TypeVar

from google.protobuf.message import Message

from rentier.errors import InputError
from rentier.platform.log import Entry, Partition
from rentier.platform.runtime.reading import UnreadableRecordError, decode
from rentier.records.chain import Fault, check_chain
from rentier.records.logfile import MOST_ENTRY_BYTES

_M = TypeVar("_M", bound=Message)


def first_record(kind: type[_M], topic: str, key: str, entries: Sequence[bytes]) -> _M:
    """Raises `InputError` unless every entry is a record of this stream."""
    if not entries or max(map(len, entries)) > MOST_ENTRY_BYTES - 1024:
        raise InputError(f"The log of {key} is empty, or has a record that is too large for Kafka.")
    try:
        first, *_ = (decode(kind, Partition(topic, 0), Entry(seq, key, value)) for seq, value in enumerate(entries))
    except UnreadableRecordError as error:
        raise InputError(f"Record {error.offset} of {key} cannot be read.") from None
    return first


def require_sealed(key: str, entries: Sequence[bytes], host_key: bytes) -> None:
    try:
        sealed = check_chain(entries, host_key)
    except Fault as fault:
        raise InputError(f"The log of {key} is damaged at {fault}.") from None
    if not sealed:
        raise InputError(f"The log of {key} has no seal, and only what is over can be imported.")
