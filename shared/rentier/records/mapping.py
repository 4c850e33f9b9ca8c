"""Converts between the rules' dataclasses and the messages that have the same fields.

The .proto files decide what is stored: a field is copied because its message declares it.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from google.protobuf.descriptor import Descriptor, EnumDescriptor, FieldDescriptor
from google.protobuf.message import Message

from rentier.rules import Answer, Bidder, Bundle, Card, Piece, Square

_T = TypeVar("_T")
_Convert = Callable[[Any], Any]

_NESTED: dict[str, type] = {kind.__name__: kind for kind in (Answer, Bidder, Bundle, Card, Piece, Square)}
# These enums store the classic rule as their zero, where others have UNSPECIFIED.
_ZERO_WORDS = {"RentStyle": "automatic", "EndingStyle": "side", "Side": "", "TaxBase": "", "Timing": ""}


class UnreadableError(ValueError):
    """A message holds something that this version has no meaning for."""


@cache
def enum_words(enum: EnumDescriptor) -> dict[int, str]:
    """REASON_JAIL_FINE is "jail_fine". The zero value has no word, as a rule."""
    prefix = enum.values_by_number[0].name.removesuffix("UNSPECIFIED")
    words = {value.number: value.name.removeprefix(prefix).lower() for value in enum.values if value.number}
    return words | {0: _ZERO_WORDS[enum.name]} if enum.name in _ZERO_WORDS else words


@cache
def enum_numbers(enum: EnumDescriptor) -> dict[str, int]:
    return {word: number for number, word in enum_words(enum).items()}


def to_fields(value: object, message: Any) -> dict[str, Any]:
    """The keyword arguments that make, out of a dataclass, the message that has this descriptor."""
    return {name: convert(getattr(value, name)) for name, convert in _writers(message)}


def from_message(kind: Callable[..., _T], message: Message) -> _T:
    return kind(**{name: read(message) for name, read in _readers(message.DESCRIPTOR)})


@cache
def _writers(message: Descriptor) -> list[tuple[str, _Convert]]:
    return [(field.name, _each(field, _writer(field))) for field in message.fields]


def _writer(field: FieldDescriptor) -> _Convert:
    if nested := field.message_type:
        return lambda value: to_fields(value, nested)
    if field.enum_type:
        return enum_numbers(field.enum_type).__getitem__
    return lambda value: value


@cache
def _readers(message: Descriptor) -> list[tuple[str, _Convert]]:
    return [(field.name, _reader(field)) for field in message.fields]


def _reader(field: FieldDescriptor) -> _Convert:
    name, convert = field.name, _each(field, _value_reader(field))
    if field.has_presence and not field.message_type:
        return lambda message: convert(getattr(message, name)) if message.HasField(name) else None
    return lambda message: convert(getattr(message, name))


def _value_reader(field: FieldDescriptor) -> _Convert:
    if field.message_type:
        kind = _NESTED[field.message_type.name]
        return lambda message: from_message(kind, message)
    if field.enum_type is None:
        return lambda value: value
    words = enum_words(field.enum_type)

    def word(number: int) -> str:
        if number not in words:
            raise UnreadableError(f"{field.full_name} has the unknown value {number}")
        return words[number]

    return word


def _each(field: FieldDescriptor, convert: _Convert) -> _Convert:
    return (lambda values: tuple(map(convert, values))) if field.is_repeated else convert
