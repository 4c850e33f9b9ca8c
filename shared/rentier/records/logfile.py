"""A log as one file: a mark, and then each stored entry behind its length."""

import struct
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from rentier.records.chain import Fault

# The line ends show up a transfer that took the file for text.
MARK = b"\x89rentier\r\n\n"
MOST_ENTRY_BYTES = 1 << 20
MOST_FILE_BYTES = 1 << 28
_LENGTH = struct.Struct(">I")


def pack(entries: Iterable[bytes]) -> bytes:
    return MARK + b"".join(_LENGTH.pack(len(entry)) + entry for entry in entries)


def unpack(file: BinaryIO) -> Iterator[bytes]:
    """Raises a `Fault` where the file stops making sense."""
    if file.read(len(MARK)) != MARK:
        raise Fault(
            0, "the file does not start as a rentier log does, and only what `export --format log` writes is one"
        )
    seq = size = 0
    while prefix := file.read(_LENGTH.size):
        length = int.from_bytes(prefix)
        if len(prefix) == _LENGTH.size and not 0 < length <= MOST_ENTRY_BYTES:
            raise Fault(seq, f"its length is given as {length}, and a record has 1 to {MOST_ENTRY_BYTES} bytes")
        entry = file.read(length)
        if len(prefix) < _LENGTH.size or len(entry) < length:
            raise Fault(seq, "the file ends in the middle of it")
        size += _LENGTH.size + length
        if size > MOST_FILE_BYTES:
            raise Fault(seq, f"the file is over the limit of {MOST_FILE_BYTES >> 20} MiB")
        yield entry
        seq += 1
