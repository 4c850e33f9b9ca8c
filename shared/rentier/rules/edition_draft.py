"""Reads a TOML table as an unchecked edition. A value of the wrong type is named and replaced, so checks go on."""

import re
from collections.abc import Iterator
from dataclasses import MISSING, dataclass, fields
from difflib import get_close_matches
from functools import cache
from typing import TYPE_CHECKING, Any

from rentier.rules.edition import Card, Edition, Piece, Square
from rentier.rules.inheritance import Table
from rentier.rules.options import Options
from rentier.text.words import listed

if TYPE_CHECKING:
    from pydantic import TypeAdapter

_KEYS: dict[type, list[str]] = {
    kind: [field.name for field in fields(kind)] for kind in (Edition, Square, Card, Piece, Options)
}
_ROWS = {"squares": Square, "cards": Card, "pieces": Piece}
_MOST_HINTS = 100
_MAIN_KEY = {"percent_tax": "percent", "salary": "salary", "advance": "to"}
# For each key that cannot be left out, a value that leads to few further mistakes.
_STAND_INS: Table = {field.name: 1 for field in fields(Edition) if field.default is MISSING} | {
    "name": "?",
    "min_players": 2,
    "max_players": 100,
    "dice": [6, 6],
    "start_cash": 0,
    "squares": [],
    "kind": "parking",
    "id": "",
    "deck": "",
    "effect": "collect",
    "count": 1,
}
_PIECE_STAND_INS = _STAND_INS | {"kind": "tile"}
_PLAINLY = {
    "missing": "it is missing",
    "tuple_type": "it must be a list",
    "dataclass_type": "it must be a table",
    "int": "it must be a whole number",
    "string_type": "it must be text in quotes",
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Draft(Edition):
    """An edition that has not been checked."""

    def __post_init__(self) -> None:
        pass


def take_strays(table: Table) -> Iterator[str]:
    """Removes and names the keys that mean nothing."""
    if not isinstance(table.pop("about", ""), str):
        yield "about: it must be text in quotes"
    places: list[tuple[str, Table, list[str]]] = [("", table, _KEYS[Edition])]
    for key, kind in _ROWS.items():
        if isinstance(rows := table.get(key), list):
            places += [(f"{key}[{n}].", row, _KEYS[kind]) for n, row in enumerate(rows) if isinstance(row, dict)]
    strays = [(path, row, key, known) for path, row, known in places for key in row if key not in known]
    for number, (path, row, key, known) in enumerate(strays):
        del row[key]
        yield f"{path}{key[:40]}: there is no such key{_hint(key, known, row) if number < _MOST_HINTS else ''}"


def _hint(key: str, known: list[str], row: Table) -> str:
    at_the_top = known is _KEYS[Edition]
    if at_the_top and key in _KEYS[Options]:
        return " (it belongs under [options])"
    if known is _KEYS[Piece] and key not in row and not get_close_matches(key[:40].lower(), known, cutoff=0.75):
        return f" (a piece has {listed(known)})"
    if known is _KEYS[Square] and (usual := _MAIN_KEY.get(str(row.get("kind")))) and usual not in row:
        return f" (did you mean {usual}?)"
    close = get_close_matches(key[:40].lower(), [*known, "extends", "about"] if at_the_top else known, n=1)
    return f" (did you mean {close[0]}?)" if close else ""


def draft_of(table: Table, misfits: dict[str, str]) -> Draft:
    """Puts the reason in `misfits` for each key whose value is of the wrong type, and a stand-in in `table`."""
    from pydantic import ValidationError

    _refuse_truth_values(table)
    try:
        return _adapter().validate_python(table)
    except ValidationError as error:
        for mistake in error.errors():
            key = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in mistake["loc"])[1:]
            reason = next((words for kind, words in _PLAINLY.items() if mistake["type"].startswith(kind)), "")
            misfits[key] = reason or mistake["msg"].replace("Input should be", "it must be").replace(
                "'', ", ""
            ).replace("'' or ", "").replace("'", '"')
            if mistake["type"] == "literal_error" and isinstance(mistake["input"], str):
                close = get_close_matches(mistake["input"][:40], re.findall('"(\\w+)"', misfits[key]), n=1, cutoff=0.75)
                misfits[key] += f' (did you mean "{close[0]}"?)' if close else ""
            _set_aside(table, mistake["loc"])
    return _adapter().validate_python(table)


@cache
def _adapter() -> "TypeAdapter[Draft]":
    # Imported here because it takes longer to load than all of the rules.
    from pydantic import TypeAdapter

    return TypeAdapter(Draft)


def _refuse_truth_values(value: Any) -> None:
    """No key takes one, and pydantic would read `true` as 1."""
    for key, each in value.items() if isinstance(value, dict) else enumerate(value):
        if isinstance(each, bool):
            value[key] = {}
        elif isinstance(each, dict | list):
            _refuse_truth_values(each)


def _set_aside(table: Table, path: tuple[Any, ...]) -> None:
    key = path[0]
    stand_ins = _PIECE_STAND_INS if key == "pieces" else _STAND_INS
    if key in _ROWS and len(path) == 2:
        table[key][path[1]] = {
            each.name: stand_ins[each.name] for each in fields(_ROWS[key]) if each.default is MISSING
        }
        return
    if key in _ROWS and len(path) > 2:
        table, key = table[key][path[1]], path[2]
    if key in stand_ins:
        table[key] = stand_ins[key]
    else:
        table.pop(key, None)
