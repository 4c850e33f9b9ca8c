"""Renders rows as CSV or xlsx, or a value as JSON."""

import csv
import io
import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from rentier.reports.results.formulas import Cell, guarded, is_mistakable

Grid = Sequence[Sequence[Cell]]
"""The first row is the header."""

ENDINGS = (".csv", ".xlsx", ".json")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_WIDEST_COLUMN = 50


def render(ending: str, grids: Mapping[str, Grid], whole: object) -> bytes:
    """A workbook has a worksheet for each grid, CSV has the first, and JSON is `whole`."""
    match ending.casefold():
        case ".csv":
            return _csv(next(iter(grids.values())))
        case ".xlsx":
            return _workbook(grids)
    return _json(whole)


def _json(whole: object) -> bytes:
    """`dumps` would hold all its small strings at once, which take several times the size of the file."""
    content = io.BytesIO()
    text = io.TextIOWrapper(content, "utf-8", newline="")
    json.dump(whole, text, ensure_ascii=False, indent=1)
    print(file=text, flush=True)
    return content.getvalue()


def _csv(grid: Grid) -> bytes:
    """Excel needs the byte-order mark to see UTF-8. The quotes keep a semicolon from starting a cell."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(guarded, row) for row in grid)
    return text.getvalue().encode("utf-8-sig")


def _workbook(grids: Mapping[str, Grid]) -> bytes:
    # Imported here, because it is slow to load.
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book, content = Workbook(write_only=True), io.BytesIO()
    for title, grid in grids.items():
        sheet = book.create_sheet(title)
        sheet.freeze_panes = "A2"
        for number, column in enumerate(zip(*grid, strict=True), 1):
            width = min(max(len(str(cell)) for cell in column), _WIDEST_COLUMN) + 2
            sheet.column_dimensions[get_column_letter(number)].width = width
        header = [_text_cell(sheet, str(heading)) for heading in grid[0]]
        for cell in header:
            cell.font = Font(bold=True)
        sheet.append(header)
        for row in grid[1:]:
            sheet.append([_text_cell(sheet, x) if isinstance(x, str) and x else None if x == "" else x for x in row])
    book.save(content)
    return content.getvalue()


def _text_cell(sheet: Any, text: str) -> Any:
    from openpyxl.cell import WriteOnlyCell

    cell = WriteOnlyCell(sheet, _NOT_IN_XML.sub("\ufffd", text))
    cell.data_type = "s"
    if is_mistakable(text):
        cell.quotePrefix = True  # so that it is still text after somebody has edited it
    return cell
