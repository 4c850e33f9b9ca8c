"""Finding the header row, and which columns matter."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from rentier.sheets.headings import Extra, Role, extra_of, role_of
from rentier.sheets.problems import SheetError, counted, listed, quoted
from rentier.sheets.rows import Row

# Best first. Beside only one part of a name, a plain "name" is the other part.
_WAYS_TO_A_NAME = (
    (Role.FIRST_NAME, Role.LAST_NAME),
    (Role.NAME, Role.LAST_NAME),
    (Role.FIRST_NAME, Role.NAME),
    (Role.NAME,),
    (Role.PLAYER,),
    (Role.NICKNAME,),
    (Role.TEAM,),
    (Role.LAST_NAME,),
    (Role.FIRST_NAME,),
)


@dataclass(frozen=True)
class Columns:
    """Where things are. `name` has two columns if a name is in two parts."""

    name: tuple[int, ...]
    bot: int | None
    id: int | None
    email: int | None
    # A plain "name" beside one part of a name may hold the whole of it.
    parts_may_overlap: bool

    @property
    def used(self) -> set[int]:
        return {column for column in (*self.name, self.bot, self.id, self.email) if column is not None}


@dataclass(frozen=True)
class Header:
    row: Row
    roles: Mapping[Role, list[int]]
    name_roles: tuple[Role, ...]

    @property
    def strength(self) -> tuple[int, ...]:
        """How much the row looks like a header. A title such as "Players" is weaker than the header under it."""
        return len(self.roles), len(self.row.filled) > 1, Role.NAME in self.roles

    def columns(self) -> Columns:
        for role in (*self.name_roles, Role.BOT):
            if len(self.roles.get(role, ())) > 1:
                rivals = listed([f"{at + 1} ({self._heading(at)})" for at in self.roles[role]])
                raise SheetError(
                    f"in row {self.row.number}, columns {rivals} could each be the {role.value} column; "
                    "rename all but one"
                )
        first = {role: columns[0] for role, columns in self.roles.items()}
        name = tuple(first[role] for role in self.name_roles)
        return Columns(name, first.get(Role.BOT), first.get(Role.ID), first.get(Role.EMAIL), Role.NAME in first)

    def extras(self) -> dict[Extra, int]:
        known = [(*found, at) for at, cell in enumerate(self.row.cells) if (found := extra_of(cell))]
        extras = {extra: at for extra, _, at in sorted(known, key=lambda each: each[1:], reverse=True)}
        return extras | ({Extra.EMAIL: self.roles[Role.EMAIL][0]} if Role.EMAIL in self.roles else {})

    def notes(self) -> list[str]:
        columns = self.columns()
        notes = []
        if self.name_roles != (Role.NAME,):
            notes.append(f"Took names from {counted('column', [self._heading(at) for at in columns.name])}.")
        if columns.bot is None:
            notes.append("There is no bot column, so everyone is an outside player.")
        extras = self.extras()
        if (club := extras.get(Extra.CLUB)) is not None and "club" not in self.row.cells[club].casefold():
            notes.append(f"Took clubs from column {self._heading(club)}.")
        used = columns.used | set(extras.values())
        if ignored := [self._heading(at) for at, cell in enumerate(self.row.cells) if cell and at not in used]:
            notes.append(f"Ignored {counted('column', ignored)}.")
        return notes

    def _heading(self, column: int) -> str:
        return quoted(" ".join(self.row.cells[column].split()))


def find_header(rows: Iterable[Row]) -> Header | None:
    """The first of the rows that look most like a header."""
    return max(filter(None, map(as_header, rows)), key=lambda header: header.strength, default=None)


def as_header(row: Row) -> Header | None:
    roles: dict[Role, list[int]] = {}
    for column, cell in enumerate(row.cells):
        if cell and (role := role_of(cell)):
            roles.setdefault(role, []).append(column)
    if roles.keys() >= {Role.NAME, Role.FIRST_NAME, Role.LAST_NAME}:
        return Header(row, roles, (Role.NAME,))
    way = next((way for way in _WAYS_TO_A_NAME if roles.keys() >= set(way)), None)
    return Header(row, roles, way) if way else None
