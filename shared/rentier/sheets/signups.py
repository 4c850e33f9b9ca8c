"""Turning the rows under the header into sign-ups, and finding every bad one."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from difflib import get_close_matches

from rentier.sheets import limits
from rentier.sheets.asides import Aside, aside_of
from rentier.sheets.backgrounds import Backgrounds
from rentier.sheets.header import Header, as_header
from rentier.sheets.headings import Extra, role_of
from rentier.sheets.problems import Problem, SheetError, counted, quoted
from rentier.sheets.rows import Row
from rentier.sheets.shifts import shift_in

# With the overrides of direction, which would turn round the text after a name.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202d\u202e\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class SignUp:
    row: int
    name: str
    bot: str | None
    id: str
    email: str
    # As it was written, where `email` is for comparing.
    address: str


class SignUps:
    """Takes the rows of a sheet in order, and sorts them into `found`, `problems` and rows to skip."""

    def __init__(self, header: Header, bots: Collection[str]) -> None:
        self.found: list[SignUp] = []
        self.problems: list[Problem] = []
        self.backgrounds = Backgrounds(header)
        self._header, self._address_column = header, header.extras().get(Extra.EMAIL)
        self._columns = header.columns()
        self._bots = {bot.casefold(): bot for bot in bots}
        self._titles: list[int] = []
        self._asides: dict[Aside, list[int]] = {}
        self._unheaded: list[int] = []

    def take(self, row: Row) -> None:
        has_bot = row.cell(self._columns.bot).casefold() in self._bots
        if row.number < self._header.row.number:
            self._titles.append(row.number)
            if has_bot and self._name(row):
                self._refuse(row, f"looks like an entrant but is above the header in row {self._header.row.number}")
        elif row.number == self._header.row.number:
            return
        elif not has_bot and (aside := aside_of(row, self._header, self._columns)):
            self._asides.setdefault(aside, []).append(row.number)
        else:
            self._take_entrant(row)

    def notes(self) -> Iterator[str]:
        if self._titles:
            yield f"Skipped {counted('row', self._titles)} above the header."
        for aside, rows in self._asides.items():
            yield f"Skipped {counted('row', rows)}: {aside.value}."
        if self._unheaded:
            yield f"Ignored cells without a heading in {counted('row', self._unheaded)}."

    def _take_entrant(self, row: Row) -> None:
        name, bot = self._name(row), row.cell(self._columns.bot)
        cause = shift_in(row, self._header.row, self._columns, self._bots) or self._unreadable(row)
        if cause := cause or self._second_header(row) or _fault_in_name(name, bot):
            self._refuse(row, cause)
        else:
            if bot and bot.casefold() not in self._bots:
                self._refuse(row, self._unknown_bot(row))
            id_, email = (self._identity(row, at) for at in (self._columns.id, self._columns.email))
            address = "" if self._address_column in row.unreadable else row.cell(self._address_column)
            self.found.append(SignUp(row.number, name, self._bots.get(bot.casefold()), id_, email, address))
            self.backgrounds.take(row)
        if any(cell and not self._header.row.cell(at) for at, cell in enumerate(row.cells)):
            self._unheaded.append(row.number)
        if max(len(self.found), len(self.problems)) > limits.ENTRANTS:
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

    @staticmethod
    def _identity(row: Row, column: int | None) -> str:
        return "" if column in row.unreadable else row.cell(column).casefold()

    def _unreadable(self, row: Row) -> str | None:
        for column in (*self._columns.name, self._columns.bot):
            if column is not None and column in row.unreadable:
                return f"has {row.unreadable[column]} under {quoted(self._header.row.cell(column))}; enter it as text"
        return None

    def _second_header(self, row: Row) -> str | None:
        if role_of(row.cell(self._columns.name[0])) or role_of(row.cell(self._columns.bot)):
            other = as_header(row)
            if other and len(other.roles) > 1:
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
        return "has a bot but no name" if bot else "has no name"
    if "\n" in name or "\r" in name:
        return "has a line break in the name; remove it, or look for an unclosed quote"
    if control := _CONTROL.search(name):
        return f"has the control character U+{ord(control[0]):04X} in the name"
    if len(name) > limits.NAME_CHARACTERS:
        return f"has a name of {len(name):,} characters, over the limit of {limits.NAME_CHARACTERS}"
    return None
