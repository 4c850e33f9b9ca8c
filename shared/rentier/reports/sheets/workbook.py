"""Reads the rows of an .xlsx workbook."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice
from typing import Any

from rentier.reports.sheets import limits
from rentier.reports.sheets.choices import Choices
from rentier.reports.sheets.header_row import find_header
from rentier.reports.sheets.problems import SheetError, quoted, short_list
from rentier.reports.sheets.rows import Row, tidy

_DATES = (datetime.date, datetime.time, datetime.timedelta)


def workbook_rows(data: bytes, choices: Choices, notes: list[str]) -> list[Row]:
    """The rows that are not empty, of the one visible worksheet that has a name column."""
    try:
        _check_archive(data)
        with warnings.catch_warnings():
            # openpyxl warns of the styles and extensions that it passes over. None of them holds a name.
            warnings.simplefilter("ignore")
            return _read(data, choices, notes)
    except SheetError:
        raise
    except Exception as error:
        # openpyxl has no error of its own for a damaged file: it lets through whatever its parsers raise.
        raise SheetError("the workbook is damaged or cut short; save it again as .xlsx or CSV") from error


def _check_archive(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > limits.UNPACKED_MB * limits.MEGABYTE:
            raise SheetError(f"the workbook unpacks to more than the limit of {limits.UNPACKED_MB} MB")
        if not any(name.startswith("xl/") and name.endswith(".xml") for name in archive.namelist()):
            raise SheetError("the file is an archive but not an .xlsx workbook; save the sheet as CSV or .xlsx")


def _read(data: bytes, choices: Choices, notes: list[str]) -> list[Row]:
    # Imported here, because it is slow to load and most sheets are text.
    from openpyxl import load_workbook

    @cache
    def book(results: bool) -> Any:
        return load_workbook(io.BytesIO(data), read_only=True, data_only=results, keep_links=False)

    def top(title: str) -> list[Row]:
        return list(islice(_rows(book, title), limits.HEADER_WITHIN_ROWS))

    tops = {sheet.title: top(sheet.title) for sheet in book(False).worksheets if sheet.sheet_state == "visible"}
    headers = {title: x for title, rows in tops.items() if (x := find_header(rows, choices)) and x.row is not rows[-1]}
    best = max(((header.choices_met, header.has_a_name) for header in headers.values()), default=None)
    titles = [title for title, header in headers.items() if (header.choices_met, header.has_a_name) == best]
    if len(titles) > 1:
        raise SheetError(
            f"the worksheets {short_list([quoted(title) for title in titles])} each have a name column; "
            "hide all but one, or save that one as CSV"
        )
    if not titles:
        return next((rows for rows in tops.values() if rows), [])
    if len(book(False).worksheets) > 1:
        notes.append(f"Read the worksheet {quoted(titles[0])} and no other.")
    return list(_rows(book, titles[0]))


def _rows(book: Callable[[bool], Any], title: str) -> Iterator[Row]:
    """openpyxl gives a formula or its result, never both. Only both tell an empty cell from a result not stored."""
    results: Iterator[tuple[int, Any]] | None = None
    for number, cells in _numbered(book(False)[title]):
        formulas = {column for column, cell in enumerate(cells) if cell.data_type == "f"}
        if formulas:
            results = results or _numbered(book(True)[title])
            cells = next(each for at, each in results if at == number)
        unreadable = {at: what for at, cell in enumerate(cells) if (what := _unreadable(cell, at in formulas))}
        texts = tuple(_text(cell) for cell in cells)
        if any(texts) or unreadable:
            yield Row(number, texts, unreadable=unreadable)


def _numbered(sheet: Any) -> Iterator[tuple[int, Any]]:
    # Some programs state a wrong size for a worksheet, and openpyxl would stop there.
    sheet.reset_dimensions()
    for number, cells in enumerate(sheet.iter_rows(), start=1):
        if number > limits.ROWS:
            raise SheetError(f"the sheet is over the limit of {limits.ROWS:,} rows")
        if cells:
            yield number, cells[: limits.WORKBOOK_COLUMNS]


def _unreadable(cell: Any, formula: bool) -> str | None:
    if cell.value is None:
        return "a formula with no saved result" if formula and cell.data_type == "n" else None
    if cell.data_type == "e":
        return f"the error {quoted(str(cell.value))}"
    return "a date" if isinstance(cell.value, _DATES) else None


def _text(cell: Any) -> str:
    """The cell as the spreadsheet shows it, so that 7 in the format 000 is "007"."""
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int) or (isinstance(value, float) and value.is_integer()):
        return str(int(value)).zfill(len(cell.number_format) if re.fullmatch("0+", cell.number_format) else 0)
    # A workbook stores a carriage return in this form, and openpyxl leaves it so.
    return tidy(str(value).replace("_x000D_", "\r"))
