"""A game's log as JSON Lines, for reading. Only the stored bytes can be audited."""

import json
from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import Any

from google.protobuf.message import Message

from rentier.records.mapping import enum_words
from rentier.v1.game_pb2 import GameRecord


def json_lines(entries: Sequence[bytes]) -> bytes:
    lines = (plain(GameRecord.FromString(entry)) | {"hash": sha256(entry).hexdigest()} for entry in entries)
    return "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines).encode()


def plain(message: Message) -> dict[str, Any]:
    """Unlike protobuf's own JSON, this keeps numbers as numbers and shows zeros, which are seats and squares here.

    Bytes are hex, an enum is a word, and a command or an event is its fields with its `kind`.
    """
    if "kind" in message.DESCRIPTOR.oneofs_by_name:
        kind = message.WhichOneof("kind")
        common = {x.name: _value(message, x) for x in message.DESCRIPTOR.fields if not x.containing_oneof}
        return {"kind": kind, **common, **(plain(getattr(message, kind)) if kind else {})}
    return {field.name: _value(message, field) for field in message.DESCRIPTOR.fields}


def _value(message: Message, field: Any) -> object:
    if field.has_presence and not message.HasField(field.name):
        return None
    value = getattr(message, field.name)
    if isinstance(value, Mapping):
        return dict(value)
    return [_one(item, field) for item in value] if field.is_repeated else _one(value, field)


def _one(value: Any, field: Any) -> object:
    if field.enum_type:
        return enum_words(field.enum_type).get(value)
    if isinstance(value, Message):
        return plain(value)
    return value.hex() if isinstance(value, bytes) else value
