"""Recognises the rows of a ticket site's export whose ticket was cancelled or refunded."""

import re

from rentier.reports.sheets.headings import words_of
from rentier.reports.sheets.rows import Row

_CANCELLED = "(?:cancell?ed|refunded|voided|void|withdrawn|declined|rejected|deleted|not attending|not going)"
_STATUS = re.compile(rf"(?:(?:order|ticket|fully) )?{_CANCELLED}(?: (?:and )?{_CANCELLED}| in full| by .+)?")
_STATUS_HEADING = re.compile(r"\b(?:status|state|rsvp)\b")


class Cancellations:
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
