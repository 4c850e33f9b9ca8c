"""Removes from a program's receipts whatever the host did not issue."""

import base64
import binascii
from contextlib import suppress
from pathlib import Path

from google.protobuf.message import DecodeError

from rentier.files import write_whole
from rentier.v1.receipt_pb2 import Receipt


def drop_foreign_receipts(file: Path, host_key: bytes) -> None:
    """Keeps the lines that name the host's key. One that the program has signed itself would fail the audit."""
    with suppress(OSError):  # it has written none, or the disk is full
        lines = file.read_bytes().split()
        kept = [line for line in lines if _key_of(line) == host_key]
        if not kept:
            file.unlink()
        elif len(kept) < len(lines):
            write_whole(file, b"\n".join(kept))


def _key_of(line: bytes) -> bytes:
    try:
        return Receipt.FromString(base64.b64decode(line, validate=True)).host_key
    except (binascii.Error, DecodeError):
        return b""
