"""Reads a sign-up sheet from a file or an upload."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from rentier.errors import InputError
from rentier.files.text import UnreadableTextError, decode
from rentier.reports.sheets import limits
from rentier.reports.sheets.cells import Contents
from rentier.reports.sheets.choices import Choices, read_choices
from rentier.reports.sheets.columns import NO_NAME_COLUMN, choose_columns
from rentier.reports.sheets.delimited import text_rows
from rentier.reports.sheets.header_row import Header, find_header, widest
from rentier.reports.sheets.namesakes import not_told_apart, numbered, without_repeats
from rentier.reports.sheets.problems import SheetError, named, quoted, short_list
from rentier.reports.sheets.rows import Row
from rentier.reports.sheets.sheet import Sheet, SheetEntrant
from rentier.reports.sheets.signups import SignupCollector
from rentier.reports.sheets.skipped_rows import Cancellations
from rentier.reports.sheets.workbook import workbook_rows
from rentier.text.words import fold

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old .xls workbook, or one with a password",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text",
}


class RefusedSheetError(InputError):
    """`headings` are the cells of the likeliest header row, among which the organiser can choose columns."""

    headings: tuple[str, ...] = ()


def read_sheet(path: Path, bots: Collection[str], *, encoding: str | None = None, columns: Iterable[str] = ()) -> Sheet:
    """Read a text or .xlsx sheet, whatever its extension, or raise `InputError` with all that is wrong in its rows.

    `bots` are the names that the bot column may hold. `encoding` replaces the guess for a text file. Each of `columns`
    is such as "name=Student".
    """
    try:
        data = _load(path)
    except SheetError as error:
        raise InputError(error.message(path)) from error
    return _sheet(path, data, bots, encoding, read_choices(columns))


def read_upload(name: str, data: bytes, bots: Collection[str], columns: Iterable[str] = ()) -> Sheet:
    """As `read_sheet`, for one that is in memory."""
    return _sheet(Path(name), data, bots, None, read_choices(columns))


def _sheet(path: Path, data: bytes, bots: Collection[str], encoding: str | None, choices: Choices) -> Sheet:
    notes: list[str] = []
    headings: tuple[str, ...] = ()
    try:
        rows = _rows(data, encoding, choices, notes)
        if not (top := list(islice(rows, limits.HEADER_WITHIN_ROWS))):
            raise SheetError("the sheet is empty")
        header = find_header(top, choices)
        headings = (header.row if header else widest(top)).cells
        _require_chosen(header, choices, headings)
        if header is None:
            raise SheetError(NO_NAME_COLUMN)
        return Sheet(_entrants(header, chain(top, rows), bots, choices, notes), tuple(notes), headings)
    except SheetError as error:
        refusal = RefusedSheetError(error.message(path))
        refusal.headings = headings
        raise refusal from error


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


def _rows(data: bytes, encoding: str | None, choices: Choices, notes: list[str]) -> Iterator[Row]:
    if data.startswith(_ZIP):
        return iter(workbook_rows(data, choices, notes))
    for signature, kind in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise SheetError(f"the file is {kind}; save the sheet as CSV or plain .xlsx")
    try:
        text, used = decode(data, encoding)
    except UnreadableTextError as error:
        raise SheetError(f"{error}, or name its encoding with --encoding") from None
    except (LookupError, ValueError):
        raise SheetError(f"{quoted(encoding or '')} is not a known encoding; try utf-8, cp1252 or cp1251") from None
    if used != "utf-8" and encoding is None:
        notes.append(f"Read the file as {used}, since it is not UTF-8; if names look wrong, give --encoding.")
    return text_rows(text, choices)


def _require_chosen(header: Header | None, choices: Choices, headings: Sequence[str]) -> None:
    for role, choice in choices.items():
        if choice and not (header and role in header.roles):
            there = short_list([quoted(each) for each in headings if each] or ["empty"])
            raise SheetError(f"there is no column {quoted(choice)} for the {role.value}; the headings are {there}")


def _entrants(
    header: Header, rows: Iterator[Row], bots: Collection[str], choices: Choices, notes: list[str]
) -> tuple[SheetEntrant, ...]:
    # All rows have a say in the columns, so that their order has none. Only a sheet that is too long has more.
    seen = list(islice(rows, limits.HEADER_WITHIN_ROWS + limits.ENTRANTS))
    body = [row for row in seen if row.number > header.row.number]
    cancellations = Cancellations(header.row)
    statuses = {at for row in body for at in cancellations.columns_in(row)}
    signups = SignupCollector(header, choose_columns(header, Contents(body), choices, statuses, notes), bots)
    cancelled = []
    for row in chain(seen, rows):
        if row.number > header.row.number and cancellations.columns_in(row):
            cancelled.append(row.number)
        else:
            signups.take(row)
    if cancelled:
        notes.append(f"Skipped {named('row', cancelled)}: cancelled or refunded.")
    problems = signups.problems
    entrants = without_repeats(signups.entrants(notes), problems, notes)
    if problems := sorted([*problems, *not_told_apart(entrants)], key=lambda problem: problem.row):
        raise SheetError(*(problem.cause for problem in problems))
    if not entrants:
        others = ", other than cancelled or refunded ones" if cancelled else ""
        raise SheetError(f"there are no entrants under the header in row {header.row.number}{others}")
    entrants = numbered(entrants)
    shared = {fold(each.name) for each in entrants if each.public_name != each.name}
    if rows_of_namesakes := [each.row for each in entrants if shared and fold(each.name) in shared]:
        notes.append(f"There are namesakes in {named('row', rows_of_namesakes)}; a number tells them apart.")
    return tuple(entrants)
