"""Finds the header row of a sheet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rentier.reports.sheets.cells import address_in
from rentier.reports.sheets.choices import Choices, columns_called, is_position
from rentier.reports.sheets.headings import NAME_ROLES, Role, role_of
from rentier.reports.sheets.problems import quoted
from rentier.reports.sheets.rows import Row


@dataclass(frozen=True)
class Header:
    """`roles` is what the headings say, or the organiser. The cells have not been looked at."""

    row: Row
    roles: Mapping[Role, list[int]]
    choices_met: int = 0

    @property
    def has_a_name(self) -> bool:
        return any(role in self.roles for role in NAME_ROLES)

    @property
    def weight(self) -> int:
        """Clubs and ratings have no say, since "Team" or "School" can as well be a cell."""
        return len(self.roles.keys() - {Role.CLUB, Role.RATING})

    @property
    def strength(self) -> tuple[int, ...]:
        """How much the row looks like a header. A title such as "Players" is weaker than the header under it."""
        is_wide = len(self.row.filled) > 1
        return self.choices_met, self.has_a_name, self.weight, is_wide, Role.NAME in self.roles

    def heading(self, column: int) -> str:
        return quoted(" ".join(self.row.cell(column).split()) or f"#{column + 1}")


def find_header(rows: Sequence[Row], choices: Choices) -> Header | None:
    """The first of the rows that look most like a header."""
    by_heading = {role: choice for role, choice in choices.items() if not is_position(choice)}
    headers = [header for row in rows if (header := as_header(row, by_heading)).roles and _is_plausible(header)]
    headers = [each for each in headers if not any(_is_a_row_under(other, each) for other in headers)]
    if headers:
        return as_header(max(headers, key=lambda header: header.strength).row, choices)
    return as_header(widest(rows), choices) if rows and by_heading != choices else None


def widest(rows: Sequence[Row]) -> Row:
    """The likeliest header where no heading is known."""
    return max(rows, key=lambda row: len(row.filled))


def as_header(row: Row, choices: Choices) -> Header:
    chosen = {role: found for role, choice in choices.items() if (found := columns_called(choice, row))}
    taken, settled = {column for columns in chosen.values() for column in columns}, set(choices)
    if any(choices.get(role) for role in NAME_ROLES):
        in_parts = not choices.get(Role.NAME)
        settled |= set(NAME_ROLES) - ({Role.FIRST_NAME, Role.LAST_NAME} if in_parts else set())
    roles: dict[Role, list[int]] = {}
    for column, cell in enumerate(row.cells):
        if cell and column not in taken and (role := role_of(cell)) and role not in settled:
            roles.setdefault(role, []).append(column)
    return Header(row, roles | chosen, len(chosen))


def _is_a_row_under(upper: Header, lower: Header) -> bool:
    """Such as "Ann Reed, Student" under "Player, Role". A label such as "Name:" is part of a title."""
    if upper.row.number >= lower.row.number or lower.roles.keys() & {Role.NAME, Role.LAST_NAME, Role.BOT}:
        return False
    columns = [at for role in NAME_ROLES for at in upper.roles.get(role, ()) if not upper.row.cell(at).endswith(":")]
    has_a_name = any(cell and not role_of(cell) for cell in map(lower.row.cell, columns))
    return has_a_name and not lower.choices_met and len(upper.row.filled) >= max(2, len(lower.row.filled))


def _is_plausible(header: Header) -> bool:
    """Without a heading for names, it takes more than one cell, and a row with an address is somebody's."""
    cells = header.row.filled
    if header.choices_met or Role.NAME in header.roles:
        return True
    return (header.has_a_name or len(cells) > 1) and not any(map(address_in, cells))
