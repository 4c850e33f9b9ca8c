"""Parses and prints commands as text, such as `ann offer bob give 1 3 card $100 get 5`."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import MISSING, fields
from typing import Literal

from rentier.errors import InputError
from rentier.rules import commands as c
from rentier.rules.commands import HOST, VERBS, Bundle, Command
from rentier.rules.refusals import Code, Refusal

_Form = Literal["name", "number", "word"]

_SEAT_FIELDS = ("seat", "first", "second")
_WORDS = {"card": "the id of one card", "piece": "the id of one piece"}
_KINDS = {verb: kind for kind, verb in VERBS.items()}
_WORD = re.compile(r'"(?:[^"\\]|\\.)*"|\S+')
_NUMBER = re.compile(r"-?[0-9]{1,18}")


def parse_step(text: str, names: Sequence[str]) -> tuple[int, Command]:
    """Raises `InputError` for text that is no step, and `Refusal` for a step that no position would allow."""
    words = _WORD.findall(text)
    if words[:1] == ["host"] and ("host" not in names or words[1:2] in (["close"], ["time-up"], ["fine"])):
        seat, words = HOST, words[1:]
    else:
        seat, words = _take_name(words, names)
    verb, *arguments = words or [""]
    kind = _KINDS.get(verb)
    if kind is None:
        raise InputError(f"{verb!r} is not a verb; they are {', '.join(_KINDS)}")
    if kind is c.Offer:
        return seat, _parse_offer(arguments, names)
    return seat, _parse_fields(kind, arguments, names)


def _written_fields(kind: type[Command]) -> list[tuple[str, _Form]]:
    """The fields that a step gives, in order, each with its form. One that has a default is left out."""
    return [
        (field.name, "name" if field.name in _SEAT_FIELDS else "number" if field.type is int else "word")
        for field in fields(kind)
        if field.default is MISSING
    ]


def _parse_fields(kind: type[Command], words: list[str], names: Sequence[str]) -> Command:
    written = _written_fields(kind)
    wanted = [f"one {form}" if form != "word" else _WORDS.get(name, f"one {name}") for name, form in written]
    misuse = InputError(f"{VERBS[kind]} takes {', and then '.join(wanted) or 'nothing after it'}")
    values: dict[str, int | str] = {}
    for name, form in written:
        if not words:
            raise misuse
        if form == "name":
            values[name], words = _take_name(words, names)
        else:
            values[name], words = (_number if form == "number" else _unquoted)(words[0]), words[1:]
    if words:
        raise misuse
    try:
        return kind(**values)
    except ValueError as error:
        raise InputError(str(error)[:1].lower() + str(error)[1:]) from None


def _take_name(words: list[str], names: Sequence[str]) -> tuple[int, list[str]]:
    """A name is in double quotes, or else is the longest run of words that names a player."""
    quoted = [json.dumps(name, ensure_ascii=False) for name in names]
    if words and words[0] in quoted:
        return quoted.index(words[0]), words[1:]
    for name in sorted(names, key=len, reverse=True):
        parts = name.split()
        if parts and words[: len(parts)] == parts:
            return names.index(name), words[len(parts) :]
    raise InputError(f"there is no player {words[0]!r}" if words else "a player's name is missing")


def _unquoted(word: str) -> str:
    try:
        return str(json.loads(word)) if word.startswith('"') else word
    except ValueError:
        raise InputError(f"{word[:30]} is not properly quoted") from None


def _number(word: str) -> int:
    if not _NUMBER.fullmatch(word):
        raise InputError(f"{word[:30]!r} is not a whole number of at most 18 digits")
    return int(word)


def _parse_offer(words: list[str], names: Sequence[str]) -> c.Offer:
    partner, words = _take_name(words, names)
    sides: dict[str, list[str]] = {"give": [], "get": []}
    side = None
    for word in words:
        if word in sides:
            side = sides[word]
        elif side is None:
            raise InputError(f"an offer has give or get before {word!r}")
        else:
            side.append(word)
    return c.Offer(partner, _parse_bundle(sides["give"]), _parse_bundle(sides["get"]))


def _parse_bundle(words: list[str]) -> Bundle:
    deeds = [_number(word) for word in words if word != "card" and not word.startswith("$")]
    cash = sum(_number(word[1:]) for word in words if word.startswith("$"))
    try:
        return Bundle(deeds, words.count("card"), cash)
    except ValueError as error:
        raise Refusal(Code.UNKNOWN_COMMAND, f"{error}.") from None


def format_step(seat: int, command: Command, names: Sequence[str]) -> str:
    words = ["host" if seat == HOST else _quoted(names[seat], names), VERBS[type(command)]]
    if isinstance(command, c.Offer):
        words.append(_quoted(names[command.to], names))
        words += [*_format_bundle("give", command.give), *_format_bundle("get", command.get)]
        return " ".join(words)
    for name, form in _written_fields(type(command)):
        value = getattr(command, name)
        if form == "name":
            words.append(_quoted(names[value], names))
        else:
            words.append(str(value) if re.fullmatch(r"[\w:.-]+", str(value)) else json.dumps(value, ensure_ascii=False))
    return " ".join(words)


def _quoted(name: str, names: Sequence[str]) -> str:
    # Beside a player called "ann end", a bare `ann end` would be read as that name.
    begins_another = any(other != name and other.split()[:1] == [name] for other in names)
    plain = re.fullmatch(r"\w[\w.'-]*", name) and name != "host" and not begins_another
    return name if plain else json.dumps(name, ensure_ascii=False)


def _format_bundle(side: str, bundle: Bundle) -> Iterator[str]:
    if bundle != Bundle():
        yield side
        yield from map(str, bundle.deeds)
        yield from ["card"] * bundle.cards
        if bundle.cash:
            yield f"${bundle.cash}"
