"""Editions as TOML. Reading the packaged ones is the only I/O in the rules."""

import re
import tomllib
from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import fields, replace
from difflib import get_close_matches
from functools import cache
from importlib import resources
from typing import Any

from rentier.rules.conflicts import conflicts
from rentier.rules.edition import Card, Edition, Square
from rentier.rules.inheritance import Table, inherit
from rentier.rules.options import Options, read_settings, write_setting
from rentier.rules.refusals import EditionError, SetupError

_BLANK = re.compile(r"\{(\w+)\}")
_KEYS = {kind: [field.name for field in fields(kind)] for kind in (Edition, Square, Card)}


def parse_edition(text: str) -> Edition:
    """The edition that a TOML text describes. Raises `SetupError`, with the key, for each mistake in it."""
    try:
        table = tomllib.loads(text.removeprefix("\ufeff"))
    except tomllib.TOMLDecodeError as error:
        raise SetupError(f"The edition is not valid TOML: {error}.") from None
    return edition_from(whole_table(table))


@cache
def load_edition(name: str = "classic") -> Edition:
    """One of the editions that come with rentier."""
    return edition_from(packaged_table(name))


def is_packaged(edition: Edition) -> bool:
    return edition.name in packaged_names() and edition == load_edition(edition.name)


def packaged_names() -> list[str]:
    return sorted(file.name.removesuffix(".toml") for file in (resources.files(__package__) / "editions").iterdir())


def packaged_text(name: str) -> str:
    if name not in packaged_names():
        raise SetupError(f"There is no edition {name[:80]!r}; choose from {', '.join(packaged_names())}.")
    return (resources.files(__package__) / "editions" / f"{name}.toml").read_text(encoding="utf-8")


def packaged_table(name: str) -> Table:
    return whole_table(tomllib.loads(packaged_text(name)))


def whole_table(table: Table, find: Callable[[str], Table] = packaged_table) -> Table:
    """The table with all that it inherits. `find` gives the whole table of the edition that `extends` names."""
    if "extends" not in table:
        return table
    if not isinstance(parent := table["extends"], str):
        raise EditionError(table.get("name"), ["extends must be the name of an edition, in quotes"])
    try:
        inherited = find(parent)
    except SetupError as error:
        raise EditionError(table.get("name"), [f"extends: {str(error).removesuffix('.')}"]) from None
    return inherit(inherited, table)


def edition_from(whole: Table) -> Edition:
    # Imported here because it takes longer to load than all of the rules.
    from pydantic import TypeAdapter, ValidationError

    table = deepcopy(whole)
    mistakes = [*_take_strays(table), *_spell_options(table)]
    try:
        edition = TypeAdapter(Edition).validate_python(table)
    except ValidationError as error:
        mistakes += [clause for mistake in error.errors() for clause in _clauses(mistake)]
        raise EditionError(table.get("name"), mistakes) from None
    if mistakes := mistakes + list(option_mistakes(edition)):
        raise EditionError(edition.name, mistakes)
    return replace(edition, cards=tuple(replace(card, text=_filled_in(card, edition)) for card in edition.cards))


def table_of(edition: Edition) -> Table:
    """What `edition_from` would make this edition of, with no key that could be left out."""
    rows = {"squares": list(map(_given, edition.squares)), "cards": list(map(_given, edition.cards))}
    options = {key: "none" if value is None else value for key, value in read_settings(edition.options).items()}
    return _given(edition) | rows | ({"options": options} if options else {})


def _given(printed: Edition | Square | Card) -> Table:
    values = {key.name: value for key in fields(printed) if (value := getattr(printed, key.name)) != key.default}
    return {key: list(value) if isinstance(value, tuple) else value for key, value in values.items()}


def option_mistakes(edition: Edition) -> Iterator[str]:
    """What is wrong with the edition's own options, at its smallest table. Other tables are checked as they sit."""
    changes: dict[str, Any] = {key: getattr(edition, key) for key in ("start_cash", "salary", "jail_fine")}
    own: set[str] = set()
    for setting in edition.options:
        try:
            change: dict[str, Any] = read_settings([setting])
            Options(**changes | change)
        except SetupError as error:
            yield f"options.{setting.partition('=')[0][:40]}: {str(error).removesuffix('.')}"
        else:
            changes |= change
            own |= change.keys()
    for key, reason in conflicts(edition, Options(**changes), edition.min_players):
        # A board with few rents is sound, for a table that chooses as few houses.
        if key in own or key == "start_cash":
            yield f"{'options.' * (key in own)}{key}: {reason}"


def _take_strays(table: Table) -> Iterator[str]:
    """Removes and names the keys that mean nothing, so that the check can go on to other mistakes."""
    table.pop("about", None)
    places: list[tuple[str, Table, list[str]]] = [("", table, _KEYS[Edition])]
    for key, kind in (("squares", Square), ("cards", Card)):
        if isinstance(rows := table.get(key), list):
            places += [(f"{key}[{n}].", row, _KEYS[kind]) for n, row in enumerate(rows) if isinstance(row, dict)]
    strays = [(path, row, key, known) for path, row, known in places for key in row if key not in known]
    for number, (path, row, key, known) in enumerate(strays):
        del row[key]
        close = get_close_matches(key[:40], [*known, "extends", "about"], n=1) if number < 100 else []
        yield f"{path}{key[:40]}: there is no such key" + (f" (did you mean {close[0]}?)" if close else "")


def _spell_options(table: Table) -> Iterator[str]:
    options = table.pop("options", {})
    if isinstance(options, dict):
        table["options"] = [write_setting(key, value) for key, value in options.items()]
    else:
        yield "options must be a table, such as { double_go = true }"


def _clauses(mistake: Any) -> Iterator[str]:
    if isinstance(cause := mistake.get("ctx", {}).get("error"), EditionError):
        yield from cause.mistakes
        return
    key = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in mistake["loc"]).lstrip(".")
    plainly = {"missing": "it is missing", "tuple_type": "it must be a list", "dataclass_type": "it must be a table"}
    yield f"{key}: {plainly.get(mistake['type'], mistake['msg'].replace('Input should be', 'it must be'))}"


def _filled_in(card: Card, edition: Edition) -> str:
    """A text leaves blanks for names and sums, so that a theme can change those and keep the cards."""

    def word(blank: re.Match[str]) -> str:
        with suppress(KeyError):
            return edition.amount(
                {"amount": card.amount, "per_hotel": card.per_hotel, "per_level": card.per_level}[blank[1]]
            )
        if blank[1] in ("house", "hotel"):
            return edition.piece_name(blank[1])
        return edition.squares[card.square].name if blank[1] == "square" else blank[0]

    return _BLANK.sub(word, card.text)
