"""Converts between protobuf messages and the web app's JSON."""

import json
from typing import Any, TypeVar

from google.protobuf.json_format import ParseDict, ParseError
from google.protobuf.message import Message

from rentier.errors import InputError

_M = TypeVar("_M", bound=Message)


def encoded(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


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
