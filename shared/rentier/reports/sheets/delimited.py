"""Splits the text of a CSV or TSV file into rows, and finds its separator."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from rentier.reports.sheets import limits
from rentier.reports.sheets.choices import Choices
from rentier.reports.sheets.header_row import find_header
from rentier.reports.sheets.problems import SheetError
from rentier.reports.sheets.rows import Row, tidy

SEPARATORS = ",;\t|"
_SEPARATOR_LINE = re.compile(r'"?sep=([^"\n])"?[,;\t ]*(?:\n|$)', re.IGNORECASE)
_SAMPLE_CHARACTERS = 256 * 1024


def text_rows(text: str, choices: Choices) -> Iterator[Row]:
    """The rows that are not empty."""
    text = text.rstrip("\x1a")  # some programs end a file with Ctrl-Z
    # A spreadsheet hides this line, so it has no row number.
    if stated := _SEPARATOR_LINE.match(text):
        return _rows(text[stated.end() :], stated[1], line=2)
    return _rows(text, max(SEPARATORS, key=lambda each: _fit(text[:_SAMPLE_CHARACTERS], each, choices)))


def _fit(sample: str, separator: str, choices: Choices) -> tuple[tuple[int, ...], int]:
    """The right separator brings out the header. Counting separators would be misled by titles and decimal commas."""
    rows: list[Row] = []
    with suppress(SheetError):
        for row in islice(_rows(sample, separator), limits.HEADER_WITHIN_ROWS):
            rows.append(row)
    header = find_header(rows, choices)
    return header.strength if header else (), sum(len(row.cells) - 1 for row in rows)


def _rows(text: str, separator: str, line: int = 1) -> Iterator[Row]:
    """`line` is where `text` begins in the file."""
    lines: list[str] = []

    def remembered_lines() -> Iterator[str]:
        for each in io.StringIO(text):
            lines.append(each)
            yield each

    # Unless it is strict, the reader drops stray quotes and swallows the rows after an unclosed one.
    reader = csv.reader(remembered_lines(), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for number, cells in enumerate(reader, 1):
            if number > limits.ROWS:
                raise SheetError(f"the sheet is over the limit of {limits.ROWS:,} rows")
            if any(tidied := tuple(map(tidy, cells))):
                yield Row(number, tidied, "".join(lines))
            line += len(lines)
            lines.clear()
    except csv.Error as error:
        if "limit" in str(error):
            cause = f"a cell of over {csv.field_size_limit():,} characters"
        else:
            cause = 'text after a closing quote; close the quote, or write a cell with quotes as """Rocky"" Stone"'
        raise SheetError(f"line {line} has an unclosed quote, or {cause}") from None
