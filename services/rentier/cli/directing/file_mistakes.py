"""Words the validation errors of a tournament's or a ladder's file, using the file's own keys."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import fields
from difflib import get_close_matches
from typing import Any, get_args

from pydantic import ValidationError

from rentier.cli.directing.file_settings import EventFile, SettingsTable, UnknownWordError
from rentier.rules.options import Options

_MUST = {
    "int": "be a whole number",
    "bool": "be true or false",
    "string_type": "be text in quotes",
    "string_too_long": "have at most {max_length} characters",
    "too_short": "not be empty",
    "list": "be a list in [brackets]",
    "dict": "be a table",
    "model": "be a table",
    "greater_than_equal": "be at least {ge:,}",
    "less_than_equal": "be at most {le:,}",
    "missing": "be given",
}


def faults_in(schema: type[EventFile], error: ValidationError) -> list[str]:
    return [_fault(schema, each) for each in error.errors()]


def _fault(schema: type[EventFile], error: Mapping[str, Any]) -> str:
    path, context = error["loc"], error.get("ctx", {})
    if error["type"] == "extra_forbidden":
        return unknown_key(schema, path)
    if path[-1] == "[key]":
        return f"[points] is by the size of a table, from 2 to 6, and cannot have {str(path[-2])[:40]!r}."
    if isinstance(cause := context.get("error"), UnknownWordError):
        hint = _suggestion(cause.word, cause.known) or f"; it is one of {', '.join(cause.known)}."
        return f"{_place(path)} cannot be {cause.word[:40]!r}{hint}"
    if cause is not None:
        return f"{_place(path)} {cause}."
    must = next((words for kind, words in _MUST.items() if error["type"].startswith(kind)), None)
    return f"{_place(path)} must {must.format(**context)}." if must else f"{_place(path)}: {error['msg']}."


def unknown_key(schema: type[EventFile], path: tuple[Any, ...]) -> str:
    table, key = path[0] if len(path) > 1 else "", path[-1]
    tables = _keys_of(schema)
    # "bot" or "rating" is likelier to be a slip for another setting than a column.
    home = next((name for name, keys in tables.items() if key in keys and name != "columns"), None)
    if home is None:
        return f"{_place(path)} is not a setting{_suggestion(schema.known_as.get(key, key), tables[table]) or '.'}"
    place = {"": "at the top of the file, above every [table]", "stage": "under [[stage]]"}.get(home, f"under [{home}]")
    return f"{_place(path)} belongs {place}."


def _keys_of(schema: type[EventFile]) -> dict[str, Collection[str]]:
    """By table. The top of the file is the table with no name."""
    tables: dict[str, Collection[str]] = {"": schema.model_fields}
    for name, field in schema.model_fields.items():
        for kind in (field.annotation, *get_args(field.annotation)):
            if isinstance(kind, type) and issubclass(kind, SettingsTable):
                tables[name] = kind.model_fields
    return tables | {"options": [field.name for field in fields(Options)]}


def _suggestion(word: str, known: Iterable[str]) -> str:
    close = get_close_matches(word.casefold()[:40], list(known), n=1)
    return f"; did you mean {close[0]}?" if close else ""


def _place(path: tuple[Any, ...]) -> str:
    """Such as "clock.bank", or "stage[2].cut", counted from 1."""
    return "".join(f"[{step + 1}]" if isinstance(step, int) else f".{step[:40]}" for step in path)[1:]
