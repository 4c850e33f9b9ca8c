"""The rows of a text file, whatever separates its cells."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from rentier.reports.sheets import limits
from rentier.reports.sheets.choices import Choices
from rentier.reports.sheets.header import find_header
from rentier.reports.sheets.problems import SheetError
from rentier.reports.sheets.rows import Row, tidy

SEPARATORS = ",;\t|"
_SEPARATOR_LINE = re.compile(r'"?sep=([^"\r\n])"?[,;\t ]*(?:\r\n|\r|\n|$)', re.IGNORECASE)
_SAMPLE_CHARACTERS = 256 * 1024


def text_rows(text: str, choices: Choices) -> Iterator[Row]:
    """The rows that are not empty."""
    # A spreadsheet hides this line, so it has no row number.
    if stated := _SEPARATOR_LINE.match(text):
        return _rows(text[stated.end() :], stated[1])
    return _rows(text, max(SEPARATORS, key=lambda each: _fit(text[:_SAMPLE_CHARACTERS], each, choices)))


def _fit(sample: str, separator: str, choices: Choices) -> tuple[tuple[int, ...], int]:
    """The right separator brings out the header. Counting separators would be misled by titles and decimal commas."""
    rows: list[Row] = []
    with suppress(SheetError):
        for row in islice(_rows(sample, separator), limits.HEADER_WITHIN_ROWS):
            rows.append(row)
    header = find_header(rows, choices)
    return header.strength if header else (), sum(len(row.cells) - 1 for row in rows)


def _rows(text: str, separator: str) -> Iterator[Row]:
    lines: list[str] = []

    def remembered_lines() -> Iterator[str]:
        for line in io.StringIO(text, newline=""):
            lines.append(line)
            yield line

    number = 0
    try:
        for number, cells in enumerate(csv.reader(remembered_lines(), delimiter=separator, skipinitialspace=True), 1):
            source = "".join(lines)
            lines.clear()
            if number > limits.ROWS:
                raise SheetError(f"the sheet is over the limit of {limits.ROWS:,} rows")
            if '"' in source:
                cells = _mind_quotes(cells, source, separator, number)
            if any(tidied := tuple(map(tidy, cells))):
                yield Row(number, tidied, source)
    except csv.Error:
        raise SheetError(
            f"row {number + 1} has an unclosed quote, or a cell of over {csv.field_size_limit():,} characters"
        ) from None


def _mind_quotes(cells: list[str], source: str, separator: str, number: int) -> list[str]:
    """The csv module's strict mode refuses a space after a quote. Its lax mode drops quotes, and rows, unasked."""
    mark = re.escape(separator)
    in_quotes = rf' *+"(?:[^"]++|"")*+"[^\S{mark}\r\n]*+'
    bare = rf'(?! *")[^{mark}\r\n]*+'
    # Such as "Rocky" Stone, typed without the outer quotes that CSV asks for.
    nickname = rf' *+"[^"{mark}\r\n]*+"[^{mark}\r\n]*+'
    cell = re.compile(rf"(?:{in_quotes}|{bare}|(?P<nickname>{nickname}))(?:{mark}|[\r\n]*\Z)")
    position = 0
    for column in range(len(cells)):
        if (match := cell.match(source, position)) is None:
            raise SheetError(f"row {number} has an unclosed quote; close or remove it")
        cells[column] = match["nickname"] or cells[column]
        position = match.end()
    return cells
