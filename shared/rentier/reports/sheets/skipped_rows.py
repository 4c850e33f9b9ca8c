"""Recognises the rows of a sheet that hold no entrant, such as totals, repeated headers and refunded tickets."""

import re
from enum import Enum

from rentier.reports.sheets.cells import address_in, is_figure, is_moment, is_placeholder, is_serial
from rentier.reports.sheets.columns import Columns
from rentier.reports.sheets.header_row import Header
from rentier.reports.sheets.headings import is_a_bare_id, words_of
from rentier.reports.sheets.rows import Row

_PEOPLE = "(?:entrants|entries|players|participants|students|attendees|sign-?ups|rows|records)"
_TOTAL = re.compile(
    rf"(?:grand |sub-?)?totals?(?: {_PEOPLE})?[ :=(]*(?:\d+(?: {_PEOPLE})?\)?)?|\(?\d+ {_PEOPLE}(?: in total)?\)?",
    re.IGNORECASE,
)
# These may be names too, so they count only beside a figure.
_SUM = re.compile("(?:sum|summe|gesamt|count|average|итого|всего):?", re.IGNORECASE)
_MEASURE = "(?:points?|scores?|grades?|possible|available|average|mean|median|maximum|minimum|highest|lowest)"
_QUALIFIER = r"(?:max\.?|min\.?|total|class|overall|marks)"
# Such as "Points Possible" or "Class average", in the rows that a gradebook has above or below its students.
_STATISTIC = re.compile(rf"(?:{_QUALIFIER} )?{_MEASURE}(?: {_MEASURE}| marks)?:?|out of|due date", re.IGNORECASE)
# A survey may say under each question what kind of answer it takes.
_KIND_OF_ANSWER = re.compile(r"(?:[\w-]+ ){0,2}(?:response|answer)", re.IGNORECASE)
# The last is JSON, in which a survey may describe each column.
_RULE = re.compile(r'[-=_+: ]{3,}|```\w*|\{".*\}')
_REMARK = re.compile(
    r"(?:#|//) |(?:notes?|source): |(?:exported|generated|printed|(?:last )?updated)(?::| on | by | at | from | \d)"
    r"|page \d+ of \d+$|end of (?:list|report|file)$",
    re.IGNORECASE,
)
_CANCELLED = "(?:cancell?ed|refunded|voided|void|withdrawn|declined|rejected|deleted|not attending|not going)"
_STATUS = re.compile(rf"(?:(?:order|ticket|fully) )?{_CANCELLED}(?: (?:and )?{_CANCELLED}| in full| by .+)?")
_STATUS_HEADING = re.compile(r"\b(?:status|state|rsvp)\b")


class Cancellations:
    """Finds the cancelled and refunded tickets in a ticket site's export."""

    def __init__(self, header: Row) -> None:
        headings = list(map(words_of, header.cells))
        self._statuses = [at for at, words in enumerate(headings) if _STATUS_HEADING.search(words)]
        self._questions = [at for at, words in enumerate(headings) if re.fullmatch(f"(?:is )?{_CANCELLED}", words)]

    def columns_in(self, row: Row) -> list[int]:
        """Those that say that the row is cancelled, as "Status: Refunded" and "Cancelled: yes" do."""
        return [
            *(at for at in self._statuses if _STATUS.fullmatch(words_of(row.cell(at)))),
            *(at for at in self._questions if row.cell(at).casefold() in ("yes", "y", "true", "x")),
        ]


class SkipReason(Enum):
    """The value ends the note on such rows."""

    HEADER = "a repeat of the header"
    SUBHEADING = "more of the header"
    TOTAL = "a total"
    STATISTIC = "figures about the columns, and no person"
    REMARK = "a remark or a ruled line"
    NAMELESS = "no name"


def skip_reason(row: Row, header: Header, columns: Columns) -> SkipReason | None:
    filled, name = row.filled, " ".join(filter(None, map(row.cell, columns.name)))
    nameless = not any(row.cell(at) or at in row.unreadable for at in (*columns.name, columns.bot))
    if not filled:
        return SkipReason.NAMELESS if nameless else None
    if all(row.cell(at).casefold() == header.row.cell(at).casefold() for at in columns.of_the_person):
        return SkipReason.HEADER
    if "@" in row.cell(columns.email):
        return None
    if row.number == header.row.number + 1 and _KIND_OF_ANSWER.fullmatch(name):
        return SkipReason.SUBHEADING
    if _TOTAL.fullmatch(filled[0]) or (
        len(filled) > 1 and _SUM.fullmatch(filled[0]) and all(map(is_figure, filled[1:]))
    ):
        return SkipReason.TOTAL
    if _STATISTIC.fullmatch(name) and not any(map(row.cell, (columns.id, columns.club, columns.bot))):
        return SkipReason.STATISTIC if " " in name or any(map(is_figure, filled)) else None
    if all(map(_RULE.fullmatch, filled)) or (len(filled) == 1 and _REMARK.match(filled[0])):
        return SkipReason.REMARK
    return SkipReason.NAMELESS if nameless and not _holds_a_person(row, header, columns) else None


def _holds_a_person(row: Row, header: Header, columns: Columns) -> bool:
    """Rows may be numbered in advance, and a club alone may head its members, so neither is a sign of one."""
    for at, cell in enumerate(row.cells):
        if is_placeholder(cell) or (is_serial(cell, row.number) and is_a_bare_id(header.row.cell(at))):
            continue
        if at in columns.identifying or at in columns.other_names or address_in(cell) or is_moment(cell):
            return True
    return all(map(row.cell, (columns.club, columns.rating)))
