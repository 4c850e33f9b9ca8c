"""Loads an edition from its name, its file or its text, with the files that it extends."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from rentier.domain.editions.writing import MOST_BYTES, whole_toml
from rentier.errors import InputError
from rentier.files import at_home
from rentier.files.text import UnreadableTextError, text_at
from rentier.files.toml import parse_toml
from rentier.rules.edition import Edition
from rentier.rules.edition_file import (
    edition_from,
    load_edition,
    packaged_name,
    packaged_names,
    packaged_table,
    whole_table,
)
from rentier.rules.inheritance import Table
from rentier.rules.refusals import EditionError, SetupError

_MOST_FILES = 10
_MISTAKES_TOLD = 5
_LIMIT = f"the limit of {MOST_BYTES >> 10} KB for an edition"


class BadEditionError(InputError):
    """`mistakes` has every one, each a clause on one line. Those about a key start with it."""

    def __init__(self, source: str, mistakes: Sequence[str]) -> None:
        self.source, self.mistakes = source, [_one_line(each) for each in mistakes]
        untold = len(mistakes) - _MISTAKES_TOLD
        rest = [f"and {untold:,} more, which `rentier edition check` lists"] * (untold > 0)
        super().__init__(self.sentence("; ".join([*self.mistakes[:_MISTAKES_TOLD], *rest])))

    def sentence(self, clause: str) -> str:
        return f"{_one_line(self.source)}: {clause}{'' if clause.endswith('?') else '.'}"


def _one_line(text: str) -> str:
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


@dataclass(frozen=True)
class FoundEdition:
    """`table` is what was written, with all that it inherits. An edition that comes with rentier has no `path`."""

    edition: Edition
    table: Table
    path: Path | None = None

    @property
    def about(self) -> str:
        return str(self.table.get("about", ""))


def find_edition(name_or_file: str | os.PathLike[str], folder: Path = Path()) -> FoundEdition:
    """A file is named from `folder`. Raises `InputError`, which for a file is a `BadEditionError`."""
    try:
        place = _place(name_or_file, folder) if isinstance(name_or_file, str) else folder / name_or_file
    except SetupError as error:
        raise InputError(str(error)) from None
    try:
        return _found_at(place, ())
    except EditionError as error:
        raise BadEditionError(str(place), error.mistakes) from None


def read_edition_text(text: str, source: str = "The edition") -> Edition:
    """For a text from a stranger: it can extend only an edition that comes with rentier, so no file is read."""
    try:
        if len(text.encode(errors="replace")) > MOST_BYTES:
            raise _refusal(f"it is over {_LIMIT}")
        return _read(text.removeprefix("\ufeff"), packaged_table).edition
    except EditionError as error:
        raise BadEditionError(source, error.mistakes) from None


def _place(given: str, folder: Path) -> str | Path:
    """A packaged edition's name comes first, so a file of that name is given as ./junior or junior.toml."""
    if (name := given.strip().lower()) in packaged_names():
        return name
    path = folder / at_home(given)
    for file in (path, Path(f"{path}.toml")):
        if os.path.isfile(file):  # noqa: PTH113
            return file
    return packaged_name(given) if {".", "/"}.isdisjoint(given) else path


def _found_at(place: str | Path, children: tuple[str, ...]) -> FoundEdition:
    if isinstance(place, str):
        return FoundEdition(load_edition(place), packaged_table(place))
    try:
        text = text_at(place, MOST_BYTES, _LIMIT)
    except UnreadableTextError as error:
        raise _refusal(str(error)) from None
    real = os.path.realpath(place)
    if real in children:
        raise _refusal("these files extend each other in a circle")
    if len(children) == _MOST_FILES:
        raise _refusal(f"at most {_MOST_FILES} files may extend one another")

    def parent(name: str) -> Table:
        # The file may have been written on Windows.
        above = _place(name.replace("\\", "/"), place.parent)
        if isinstance(above, Path) and os.path.exists(above) and not above.is_file():  # noqa: PTH110
            raise _refusal("it is not a plain file")
        return _found_at(above, (*children, real)).table

    found = _read(text, parent)
    return FoundEdition(found.edition, found.table, place)


def _read(text: str, find: Callable[[str], Table]) -> FoundEdition:
    try:
        table = parse_toml(text)
    except ValueError as error:
        raise _refusal(f"it is not valid TOML: {error}") from None
    if not table:
        raise _refusal("it is empty, and `rentier edition new` writes one to start from")
    mistakes: list[str] = []
    whole = whole_table(table, find, mistakes)
    edition = edition_from(whole, mistakes)
    # It is sent like this, and a log holds it in fewer bytes.
    if (size := len(whole_toml(edition).encode())) > MOST_BYTES:
        raise _refusal(f"written out whole it takes {-(-size >> 10):,} KB, which is over {_LIMIT}")
    return FoundEdition(edition, whole)


def _refusal(clause: str) -> EditionError:
    return EditionError(None, [clause])
