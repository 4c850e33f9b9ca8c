"""Converts between protobuf messages and the web app's JSON."""

import json
from collections.abc import Sequence
from copy import copy
from typing import Any, TypeVar

from google.protobuf.json_format import ParseDict, ParseError
from google.protobuf.message import Message

from rentier.errors import InputError
from rentier.platform.slices import in_slices
from rentier.records.json_lines import plain

_M = TypeVar("_M", bound=Message)


def encoded(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


async def plain_in_slices(message: Message) -> dict[str, Any]:
    """As `plain`, for a result page, whose lines may be thousands."""
    rest, lines = copy(message), {}
    for field, value in message.ListFields():
        if field.message_type and isinstance(value, Sequence):
            lines[field.name] = [plain(line) async for line in in_slices(value)]
            rest.ClearField(field.name)
    return plain(rest) | lines


def decoded(text: str | bytes) -> dict[str, Any]:
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        value = None
    if not isinstance(value, dict):
        raise InputError("The request is not a JSON object.")
    return value


def message_of(kind: type[_M], fields: Any) -> _M:
    try:
        return ParseDict(fields, kind())
    except (ParseError, TypeError, ValueError, OverflowError) as error:
        raise InputError(f"That is not a {kind.DESCRIPTOR.name}: {str(error).partition(chr(10))[0][:200]}") from None
