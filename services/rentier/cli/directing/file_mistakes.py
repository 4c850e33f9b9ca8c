"""Words the validation errors of a tournament's file, using the file's own keys."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import fields
from difflib import get_close_matches
from typing import Any

from pydantic import ValidationError

from rentier.cli.directing.file_settings import (
    ClockSettings,
    ColumnSettings,
    StageSettings,
    TournamentFile,
    UnknownWordError,
)
from rentier.rules.options import Options

_KEYS: dict[str, Collection[str]] = {
    "": TournamentFile.model_fields,
    "clock": ClockSettings.model_fields,
    "stage": StageSettings.model_fields,
    "options": [field.name for field in fields(Options)],
    "columns": ColumnSettings.model_fields,
}
# Likely wrong keys, most of them protobuf field names, and the key that was meant.
_KNOWN_AS = {
    "unrated": "rated",
    "registration_closed": "registration",
    "protest_ms": "protest_time",
    "title": "name",
    "column": "columns",
}
_MUST = {
    "int": "be a whole number",
    "bool": "be true or false",
    "string_type": "be text in quotes",
    "string_too_long": "have at most {max_length} characters",
    "list": "be a list in [brackets]",
    "dict": "be a table",
    "model": "be a table",
    "greater_than_equal": "be at least {ge:,}",
    "less_than_equal": "be at most {le:,}",
    "missing": "be given",
}


def faults_in(error: ValidationError) -> list[str]:
    return [_fault(each) for each in error.errors()]


def clashes_in(settings: Mapping[str, Any]) -> Iterator[str]:
    """Faults that lie between settings. They are sought in the bare file, so as to be told with all the others."""
    if settings.get("stage"):
        for key in ("format", "rounds", "table_size"):
            if key in settings:
                yield f"{key} cannot stand beside [[stage]] tables, each of which has its own."
    points = settings.get("points")
    for size, places in points.items() if isinstance(points, dict) else ():
        if size in set("23456") and isinstance(places, list) and len(places) != int(size):
            yield f"points.{size} must have {size} figures, one for each place, not {len(places)}."


def _fault(error: Mapping[str, Any]) -> str:
    path, context = error["loc"], error.get("ctx", {})
    if error["type"] == "extra_forbidden":
        return unknown_key(path)
    if path[-1] == "[key]":
        return f"[points] is by the size of a table, from 2 to 6, and cannot have {str(path[-2])[:40]!r}."
    if isinstance(cause := context.get("error"), UnknownWordError):
        hint = _suggestion(cause.word, cause.known) or f"; it is one of {', '.join(cause.known)}."
        return f"{_place(path)} cannot be {cause.word[:40]!r}{hint}"
    if cause is not None:
        return f"{_place(path)} {cause}."
    must = next((words for kind, words in _MUST.items() if error["type"].startswith(kind)), None)
    return f"{_place(path)} must {must.format(**context)}." if must else f"{_place(path)}: {error['msg']}."


def unknown_key(path: tuple[Any, ...]) -> str:
    table, key = path[0] if len(path) > 1 else "", path[-1]
    # "bot" or "rating" is likelier to be a slip for another setting than a column.
    home = next((name for name, keys in _KEYS.items() if key in keys and name != "columns"), None)
    if home is None:
        return f"{_place(path)} is not a setting{_suggestion(_KNOWN_AS.get(key, key), _KEYS[table]) or '.'}"
    place = {"": "at the top of the file, above every [table]", "stage": "under [[stage]]"}.get(home, f"under [{home}]")
    return f"{_place(path)} belongs {place}."


def _suggestion(word: str, known: Iterable[str]) -> str:
    close = get_close_matches(word.casefold()[:40], list(known), n=1)
    return f"; did you mean {close[0]}?" if close else ""


def _place(path: tuple[Any, ...]) -> str:
    """Such as "clock.bank", or "stage[2].cut", counted from 1."""
    return "".join(f"[{step + 1}]" if isinstance(step, int) else f".{step[:40]}" for step in path)[1:]
