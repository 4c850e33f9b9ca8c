"""Builds a protobuf message from parts that are encoded already, so that none is copied or encoded again.

An encoded message is its fields, joined in any order.
"""

_LENGTH_DELIMITED = 2


def bytes_field(number: int, value: bytes) -> bytes:
    """A field that holds bytes, or an encoded message."""
    return _varint(number << 3 | _LENGTH_DELIMITED) + _varint(len(value)) + value


def _varint(value: int) -> bytes:
    if value < 0x80:
        return value.to_bytes()
    return (value & 0x7F | 0x80).to_bytes() + _varint(value >> 7)
