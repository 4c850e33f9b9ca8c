"""Rows under the header that are not entrants."""

import re
from enum import Enum

from rentier.sheets.header import Columns, Header
from rentier.sheets.rows import Row

_PEOPLE = "(?:entrants|entries|players|participants|sign-?ups|rows|records)"
_TOTAL = re.compile(
    rf"(?:grand |sub-?)?totals?(?: {_PEOPLE})?[ :=(]*(?:\d+(?: {_PEOPLE})?\)?)?|\(?\d+ {_PEOPLE}(?: in total)?\)?",
    re.IGNORECASE,
)
# These may be names too, so they count only beside a figure.
_SUM = re.compile("(?:sum|summe|gesamt|count|average|итого|всего):?", re.IGNORECASE)
_FIGURE = re.compile(r"[-+$€£]?\d[\d.,' ]*[%€]?")
_RULE = re.compile(r"[-=_+: ]{3,}|```\w*")
_REMARK = re.compile(
    r"(?:#|//) |(?:notes?|source): |(?:exported|generated|printed|(?:last )?updated)(?::| on | by | at | from | \d)"
    r"|page \d+ of \d+$|end of (?:list|report|file)$",
    re.IGNORECASE,
)


class Aside(Enum):
    """The value ends the note on such rows."""

    HEADER = "a repeat of the header"
    TOTAL = "a total"
    REMARK = "a remark or a ruled line"
    NAMELESS = "no name"


def aside_of(row: Row, header: Header, columns: Columns) -> Aside | None:
    filled = row.filled
    nameless = not any(row.cell(at) or at in row.unreadable for at in (*columns.name, columns.bot))
    if not filled:
        return Aside.NAMELESS if nameless else None
    if all(row.cell(at).casefold() == header.row.cell(at).casefold() for at in columns.used):
        return Aside.HEADER
    if "@" in row.cell(columns.email):
        return None
    if _TOTAL.fullmatch(filled[0]) or (
        len(filled) > 1 and _SUM.fullmatch(filled[0]) and all(map(_FIGURE.fullmatch, filled[1:]))
    ):
        return Aside.TOTAL
    if all(map(_RULE.fullmatch, filled)) or (len(filled) == 1 and _REMARK.match(filled[0])):
        return Aside.REMARK
    return Aside.NAMELESS if nameless else None
