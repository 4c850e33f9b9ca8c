"""Builds a protobuf message from parts that are encoded already, so that none is copied or encoded again.

An encoded message is its fields, joined in any order. If a number is given twice, a parser takes the last.
"""

_VARINT, _LENGTH_DELIMITED = 0, 2


def bytes_field(number: int, value: bytes) -> bytes:
    """A field that holds bytes, or an encoded message."""
    return _varint(number << 3 | _LENGTH_DELIMITED) + _varint(len(value)) + value


def unsigned_field(number: int, value: int) -> bytes:
    return _varint(number << 3 | _VARINT) + _varint(value)


def _varint(value: int) -> bytes:
    if value < 0x80:
        return value.to_bytes()
    return (value & 0x7F | 0x80).to_bytes() + _varint(value >> 7)
