"""Turns the rows under the header into entrants, and collects the problem of every bad row."""

import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from typing import NamedTuple

from rentier.reports.sheets import limits
from rentier.reports.sheets.cells import address_in, comparable_id, email_of, is_full_name, is_placeholder, is_serial
from rentier.reports.sheets.choices import how_to_choose
from rentier.reports.sheets.clubs_and_ratings import ClubsAndRatings
from rentier.reports.sheets.columns import Columns
from rentier.reports.sheets.header_row import Header, as_header
from rentier.reports.sheets.headings import Role, role_of
from rentier.reports.sheets.misalignment import misalignment_in
from rentier.reports.sheets.problems import Problem, SheetError, named, quoted
from rentier.reports.sheets.rows import Row
from rentier.reports.sheets.sheet import SheetEntrant
from rentier.reports.sheets.skipped_rows import SkipReason, skip_reason

# With the overrides of direction, which would turn round the text after a name.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202d\u202e\ud800-\udfff]")


class _SignupRow(NamedTuple):
    row: int
    name: str
    bot: str | None
    email: str
    id: str


class SignupCollector:
    """Takes the rows of a sheet in order, and sorts them into entrants, `problems` and rows to skip."""

    def __init__(self, header: Header, columns: Columns, bots: Collection[str]) -> None:
        self.problems: list[Problem] = []
        self._found: list[_SignupRow] = []
        self._clubs_and_ratings = ClubsAndRatings(columns, in_a_workbook=header.row.source is None)
        self._header, self._columns = header, columns
        self._is_in_an_earlier_table = False
        self._bots = {bot.casefold(): bot for bot in bots}
        self._titles: list[int] = []
        self._skipped: dict[SkipReason, list[int]] = {}
        self._unheaded: list[int] = []

    def take(self, row: Row) -> None:
        has_bot = row.cell(self._columns.bot).casefold() in self._bots
        if row.number < self._header.row.number:
            self._titles.append(row.number)
            if self._name(row) and (has_bot or self._is_a_person(row)):
                self._refuse(row, f"looks like an entrant but is above the header in row {self._header.row.number}")
            self._is_in_an_earlier_table |= all(role_of(row.cell(at)) for at in self._columns.name)
        elif row.number == self._header.row.number:
            return
        elif not has_bot and (reason := skip_reason(row, self._header, self._columns)):
            self._skipped.setdefault(reason, []).append(row.number)
        else:
            self._take_entrant(row)

    def entrants(self, notes: list[str]) -> list[SheetEntrant]:
        """One for each valid row. Namesakes have no numbers yet."""
        notes += self._notes()
        clubs, ratings = self._clubs_and_ratings.finish(notes)
        ids = [comparable_id(each.id) for each in self._found if each.id]
        are_serial = bool(ids) and all(is_serial(id_, self._found[-1].row) for id_ in ids)
        return [
            SheetEntrant(
                row, name, bot, name, clubs.get(row, ""), ratings.get(row), email, comparable_id(id_), are_serial, id_
            )
            for row, name, bot, email, id_ in self._found
        ]

    def _is_a_person(self, row: Row) -> bool:
        """Whether a row above the header is an entrant. A title can look like a name, so it takes a second sign."""
        has_second_sign = self._is_in_an_earlier_table or bool(address_in(row.cell(self._columns.email)))
        return has_second_sign and is_full_name(self._name(row))

    def _notes(self) -> Iterator[str]:
        if self._titles:
            yield f"Skipped {named('row', self._titles)} above the header."
        for reason, rows in self._skipped.items():
            yield f"Skipped {named('row', rows)}: {reason.value}."
        if self._unheaded:
            yield f"Ignored cells without a heading in {named('row', self._unheaded)}."

    def _take_entrant(self, row: Row) -> None:
        name, bot = self._name(row), row.cell(self._columns.bot)
        if cause := (
            misalignment_in(row, self._header.row, self._columns, self._bots)
            or self._unreadable(row)
            or self._second_header(row)
            or self._name_elsewhere(row, name)
            or self._placeholder_row(row)
            or _fault_in_name(name, bot)
        ):
            self._refuse(row, cause)
        else:
            if bot and bot.casefold() not in self._bots:
                self._refuse(row, self._unknown_bot(row))
            email = email_of(row.cell(self._columns.email))
            self._found.append(_SignupRow(row.number, name, self._bots.get(bot.casefold()), email, self._id(row)))
            self._clubs_and_ratings.take(row)
        if any(cell and not self._header.row.cell(at) for at, cell in enumerate(row.cells)):
            self._unheaded.append(row.number)
        if max(len(self._found), len(self.problems)) > limits.ENTRANTS:
            raise SheetError(f"the sheet is over the limit of {limits.ENTRANTS:,} entrants")

    def _refuse(self, row: Row, cause: str) -> None:
        self.problems.append(Problem(row.number, f"row {row.number} {cause}"))

    def _name(self, row: Row) -> str:
        parts = [row.cell(at) for at in self._columns.name if row.cell(at)]
        if len(parts) == 2 and self._columns.parts_may_overlap:
            short, long = sorted(parts, key=len)
            if short != long and f" {short} " in f" {long.replace(',', ' ')} ":
                return long
        return " ".join(parts)

    def _id(self, row: Row) -> str:
        cell = row.cell(self._columns.id)
        return "" if self._columns.id in row.unreadable or is_placeholder(cell) else cell

    def _name_elsewhere(self, row: Row, name: str) -> str | None:
        if name or (other := next((at for at in self._columns.other_names if row.cell(at)), None)) is None:
            return None
        here, there = self._header.heading(self._columns.name[0]), self._header.heading(other)
        return (
            f"has no name under {here}, but has one under {there}; "
            f"fill it in, or take all names from there with {how_to_choose(Role.NAME, there)}"
        )

    def _placeholder_row(self, row: Row) -> str | None:
        """A ticket site may write the same words in every cell of a ticket that nobody has filled in."""
        cell = row.cell(self._columns.email)
        if " " in cell and "@" not in cell and all(row.cell(at) == cell for at in self._columns.name):
            return f"has {quoted(cell)} in place of both the name and the address; fill it in, or remove it"
        return None

    def _unreadable(self, row: Row) -> str | None:
        for column in (*self._columns.name, self._columns.bot):
            if column is not None and column in row.unreadable:
                return f"has {row.unreadable[column]} under {quoted(self._header.row.cell(column))}; enter it as text"
        return None

    def _second_header(self, row: Row) -> str | None:
        if role_of(row.cell(self._columns.name[0])) or role_of(row.cell(self._columns.bot)):
            other = as_header(row, {})
            if other.has_a_name and other.weight > 1:
                return f"is a second header that differs from row {self._header.row.number}; make the rows one table"
        return None

    def _unknown_bot(self, row: Row) -> str:
        bot = row.cell(self._columns.bot)
        # Matching is slow, and only the first few problems are ever shown.
        if len(self.problems) >= limits.PROBLEMS_SHOWN:
            return f"names the unknown bot {quoted(bot)}"
        close = get_close_matches(bot.casefold()[: limits.NAME_CHARACTERS], self._bots, n=1)
        hint = f" (did you mean {quoted(self._bots[close[0]])}?)" if close else ""
        if not close and re.search(r"\w:\w|\.py\b", bot):
            hint = " (a sheet never names code to run)"
        known = f"use one of {', '.join(sorted(self._bots.values()))}, or " if self._bots else ""
        return f"names the unknown bot {quoted(bot)}{hint}; {known}leave the cell empty for an outside player"


def _fault_in_name(name: str, bot: str) -> str | None:
    if not name.strip("\u200c\u200d "):
        advice = f"fill it in, remove the row, or choose another column with {how_to_choose(Role.NAME)}"
        return "has a bot but no name" if bot else f"has no name; {advice}"
    if "\n" in name or "\r" in name:
        return "has a line break in the name; remove it, or look for an unclosed quote"
    if control := _CONTROL.search(name):
        return f"has the control character U+{ord(control[0]):04X} in the name"
    if len(name) > limits.NAME_CHARACTERS:
        return f"has a name of {len(name):,} characters, over the limit of {limits.NAME_CHARACTERS}"
    if address_in(name):
        return f"has an e-mail address in the name, which is public; write a name, or give {how_to_choose(Role.NAME)}"
    return None
