"""From a path to a sheet."""

from collections.abc import Collection, Iterator
from itertools import chain, islice
from pathlib import Path

from rentier.errors import InputError
from rentier.sheets import limits
from rentier.sheets.decoding import decode
from rentier.sheets.delimited import text_rows
from rentier.sheets.header import find_header
from rentier.sheets.namesakes import Namesakes
from rentier.sheets.problems import SheetError, counted
from rentier.sheets.rows import Row
from rentier.sheets.sheet import Entrant, Sheet
from rentier.sheets.signups import SignUps
from rentier.sheets.workbook import workbook_rows

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old .xls workbook, or one with a password",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text",
}


def read_sheet(path: Path, bots: Collection[str], *, encoding: str | None = None) -> Sheet:
    """Read a text or .xlsx sheet, whatever its extension, or raise `InputError` with all that is wrong in its rows.

    `bots` are the names that the bot column may hold. `encoding` replaces the guess for a text file.
    """
    try:
        return _sheet(_load(path), bots, encoding)
    except SheetError as error:
        raise InputError(error.message(path)) from error


def read_upload(name: str, data: bytes, bots: Collection[str]) -> Sheet:
    """As `read_sheet`, for one that is in memory."""
    try:
        return _sheet(data, bots, None)
    except SheetError as error:
        raise InputError(error.message(Path(name))) from error


def _sheet(data: bytes, bots: Collection[str], encoding: str | None) -> Sheet:
    notes: list[str] = []
    entrants = _entrants(_rows(data, encoding, notes), bots, notes)
    return Sheet(entrants, tuple(notes))


def _load(path: Path) -> bytes:
    most_bytes = limits.FILE_MB * limits.MEGABYTE
    try:
        if path.is_dir():
            raise SheetError("this is a folder, not a sheet")
        # Read rather than measured, because a pipe has no size.
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except FileNotFoundError:
        raise SheetError("there is no such file") from None
    except (OSError, ValueError) as error:
        raise SheetError(f"the file cannot be read ({getattr(error, 'strerror', None) or error})") from None
    if len(data) > most_bytes:
        raise SheetError(f"the file is over the limit of {limits.FILE_MB} MB")
    return data


def _rows(data: bytes, encoding: str | None, notes: list[str]) -> Iterator[Row]:
    if data.startswith(_ZIP):
        return iter(workbook_rows(data, notes))
    for signature, kind in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise SheetError(f"the file is {kind}; save the sheet as CSV or plain .xlsx")
    return text_rows(decode(data, encoding, notes))


def _entrants(rows: Iterator[Row], bots: Collection[str], notes: list[str]) -> tuple[Entrant, ...]:
    top = list(islice(rows, limits.HEADER_WITHIN_ROWS))
    if not top:
        raise SheetError("the sheet is empty")
    if (header := find_header(top)) is None:
        raise SheetError('a name column is needed; put the heading "name" above the entrants\' names')
    signups = SignUps(header, bots)
    for row in chain(top, rows):
        signups.take(row)
    namesakes = Namesakes(signups.found)
    if problems := sorted([*signups.problems, *namesakes.problems()], key=lambda problem: problem.row):
        raise SheetError(*(problem.cause for problem in problems))
    if not signups.found:
        raise SheetError(f"there are no entrants under the header in row {header.row.number}")
    notes += [*header.notes(), *signups.notes(), *signups.backgrounds.notes()]
    clubs, ratings = signups.backgrounds.clubs, signups.backgrounds.ratings(notes)
    if numbered := namesakes.public_names():
        notes.append(f"Put a number after the name in {counted('row', sorted(numbered))}, to tell namesakes apart.")
    return tuple(
        Entrant(x.row, x.name, x.bot, numbered.get(x.row, x.name), clubs.get(x.row, ""), ratings.get(x.row), x.address)
        for x in signups.found
    )
