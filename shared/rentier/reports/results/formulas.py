"""Escapes text that a spreadsheet would take for a formula, a number or a date."""

import re

Cell = str | int | float | None

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_FORMULA = re.compile(r"\s*[-=+@'＝＋－＠]|[\t\r]")
_VALUE = re.compile(rf"true|false|#\S+|(?=.*\d)(?:[\W\d]|(?<=\d)(?:e|t| ?[ap]m?)(?![a-z])|{_MONTH})+", re.IGNORECASE)
_IP_AND_PORT = re.compile(r"(?:\d+(?:\.\d+){3}|\[[\da-f:.]+\]):\d+", re.IGNORECASE)


class JoinKey(str):
    """An id that another file has too. CSV has it as it is, unless it could run as a formula, so that they match."""

    __slots__ = ()


def guarded(cell: Cell) -> Cell:
    """CSV has no types, and quotes stop no spreadsheet from reading 007 as 7. An apostrophe does."""
    if isinstance(cell, JoinKey) and not _FORMULA.match(cell):
        return cell
    return f"'{cell}" if isinstance(cell, str) and is_mistakable(cell) else cell


def is_mistakable(text: str) -> bool:
    return bool(_FORMULA.match(text) or (_VALUE.fullmatch(text) and not _IP_AND_PORT.fullmatch(text)))
