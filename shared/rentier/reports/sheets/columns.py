"""Chooses the columns for name, bot, id, e-mail, club and rating, by their headings and contents."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from rentier.reports.sheets.cells import (
    Contents,
    address_in,
    email_of,
    is_figure,
    is_full_name,
    is_moment,
    is_yes_or_no,
)
from rentier.reports.sheets.choices import Choices, how_to_choose
from rentier.reports.sheets.header_row import Header
from rentier.reports.sheets.headings import (
    NAME_ROLES,
    Role,
    heads_ids,
    hints_at,
    is_a_bare_id,
    is_somebody_elses,
    may_head_names,
    rank_of,
    role_of,
)
from rentier.reports.sheets.problems import SheetError, named, short_list
from rentier.reports.sheets.ratings import is_a_rating

NO_NAME_COLUMN = (
    f'a name column is needed; put the heading "name" above the entrants\' names, or give {how_to_choose(Role.NAME)}'
)
NO_BOT_COLUMN = "There is no bot column, so everyone is an outside player."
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
    """The position of each column that is used. `name` has two columns if a name is in two parts."""

    name: tuple[int, ...]
    bot: int | None
    id: int | None
    email: int | None
    club: int | None
    rating: int | None
    # A plain "name" beside one part of a name may hold the whole of it.
    parts_may_overlap: bool
    # Those that could have been the name column.
    other_names: tuple[int, ...]
    # Those that tell one person from another, as logins do, whether or not they are used.
    identifying: frozenset[int]

    @property
    def of_the_person(self) -> set[int]:
        return {column for column in (*self.name, self.bot, self.id, self.email) if column is not None}


def choose_columns(
    header: Header, contents: Contents, choices: Choices, statuses: set[int], notes: list[str]
) -> Columns:
    """`statuses` are the columns that have cancelled a row."""
    chooser = _Chooser(header, contents, choices, notes)
    name, bot = chooser.name(), chooser.bot()
    id_, email, club, rating = chooser.id(), chooser.email(), chooser.club(), chooser.rating()
    overlap = any(at in header.roles.get(Role.NAME, ()) for at in name)
    columns = Columns(
        name, bot, id_, email, club, rating, overlap, tuple(chooser.other_names()), frozenset(chooser.identifying())
    )
    used = columns.of_the_person | {club, rating} | statuses
    if ignored := [header.heading(at) for at, cell in enumerate(header.row.cells) if cell and at not in used]:
        notes.append(f"Ignored {named('column', ignored)}.")
    return columns


class _Chooser:
    """Each method takes its column out of those that the later ones can have."""

    def __init__(self, header: Header, contents: Contents, choices: Choices, notes: list[str]) -> None:
        self._header, self._contents, self._choices, self._notes = header, contents, choices, notes
        self._heading = header.row.cell
        self._taken: set[int] = set()
        for role, choice in choices.items():
            if choice:
                self._taken.add(self._only(role, header.roles[role]))

    def name(self) -> tuple[int, ...]:
        headed = {role: self._header.roles[role] for role in NAME_ROLES if role in self._header.roles}
        fit = {role: found for role in headed if (found := [x for x in headed[role] if self._may_hold_names(role, x)])}
        if not fit and not any(role in self._choices for role in NAME_ROLES) and (held := self._unheaded_names()):
            fit = {Role.PLAYER: held}
        if not (roles := fit or headed) or self._header_is_a_person():
            raise SheetError(NO_NAME_COLUMN)
        has_all = roles.keys() >= {Role.NAME, Role.FIRST_NAME, Role.LAST_NAME}
        way = (Role.NAME,) if has_all else next(way for way in _WAYS_TO_A_NAME if roles.keys() >= set(way))
        columns = tuple(self._only(role, self._contents.distinct(roles[role])) for role in way)
        if way != (Role.NAME,):
            self._notes.append(f"Took names from {named('column', list(map(self._header.heading, columns)))}.")
        self._taken.update(columns)
        return columns

    def bot(self) -> int | None:
        if Role.BOT not in self._header.roles:
            self._notes.append(NO_BOT_COLUMN)
            return None
        return self._only(Role.BOT, self._contents.distinct(self._header.roles[Role.BOT]))

    def id(self) -> int | None:
        column = self._best(Role.ID, lambda at: True, lambda at: False)
        if column is None or Role.ID in self._choices or not is_a_bare_id(self._heading(column)):
            return column
        # Beside the time of each answer, a bare "ID" counts the answers, and one person may have given two.
        is_a_form = any(self._contents.mostly(at, is_moment) for at in self._contents.columns)
        return None if is_a_form else column

    def email(self) -> int | None:
        def holds_addresses(at: int) -> bool:
            return self._contents.mostly(at, address_in)

        def may_be(at: int) -> bool:
            return not is_somebody_elses(self._heading(at)) and holds_addresses(at)

        return self._best(Role.EMAIL, lambda at: self._contents.any(at, email_of), may_be)

    def club(self) -> int | None:
        def holds_clubs(at: int) -> bool:
            return not self._contents.mostly(at, lambda cell: len(cell) > 1 and is_yes_or_no(cell))

        def may_be(at: int) -> bool:
            if not (hints_at(Role.CLUB, self._heading(at)) or role_of(self._heading(at)) is Role.TEAM):
                return False
            return not self._contents.mostly(at, lambda cell: is_yes_or_no(cell) or is_figure(cell) or address_in(cell))

        return self._best(Role.CLUB, holds_clubs, may_be)

    def rating(self) -> int | None:
        def may_be(at: int) -> bool:
            return hints_at(Role.RATING, self._heading(at)) and self._contents.mostly(at, is_a_rating)

        return self._best(Role.RATING, lambda at: True, may_be)

    def other_names(self) -> Iterator[int]:
        headed = (at for role in NAME_ROLES for at in self._header.roles.get(role, ()))
        yield from sorted({*headed, *self._unheaded_names()} - self._taken)

    def identifying(self) -> Iterator[int]:
        yield from self._header.roles.get(Role.ID, ())
        for at in self._contents.columns:
            if at not in self._taken and (heads_ids(self._heading(at)) or self._contents.holds_handles(at)):
                yield at

    def _header_is_a_person(self) -> bool:
        """As in a sheet without a header whose first row is "Ann Reed, Student"."""
        if self._choices or self._header.weight > 1 or Role.NAME in self._header.roles:
            return False
        headings = map(self._heading, self._unheaded_names())
        return any(is_full_name(each) and "name" not in each.casefold() for each in headings)

    def _may_hold_names(self, role: Role, column: int) -> bool:
        """A "Username" may hold addresses, a "Student" numbers, and a "Member" only yes or no."""
        contents = self._contents
        if self._choices.get(role):
            return True
        if not contents.count(column) or contents.mostly(column, address_in):
            return False
        return role is Role.NAME or not contents.mostly(column, lambda cell: is_figure(cell) or is_yes_or_no(cell))

    def _unheaded_names(self) -> list[int]:
        return [
            at
            for at in self._contents.columns
            if (heading := self._heading(at)) and at not in self._taken and not role_of(heading)
            if may_head_names(heading) and self._contents.holds_names(at)
        ]

    def _only(self, role: Role, columns: Sequence[int]) -> int:
        if len(columns) > 1:
            rivals = short_list([f"{at + 1} ({self._header.heading(at)})" for at in columns])
            what = Role.NAME if role in (Role.PLAYER, Role.NICKNAME, Role.TEAM) else role
            raise SheetError(
                f"in row {self._header.row.number}, columns {rivals} could each be the {what.value} column; "
                f"choose one with {how_to_choose(role)}, or by its position as in "
                f"{how_to_choose(role, f'#{columns[0] + 1}')}"
            )
        return columns[0]

    def _best(self, role: Role, is_fit: Callable[[int], bool], may_be: Callable[[int], bool]) -> int | None:
        """`is_fit` tests a column that has the role's own heading, and `may_be` any other."""
        headed = self._header.roles.get(role, [])
        if role in self._choices:
            return headed[0] if headed else None
        found = [at for at in headed if self._contents.count(at) and is_fit(at)]
        found = found or [at for at in self._contents.columns if at not in self._taken and may_be(at)]
        if not found:
            return next((at for at in headed if not self._contents.count(at)), None)
        rank = min(rank_of(self._heading(at)) for at in found)
        column, *rivals = self._contents.distinct([at for at in found if rank_of(self._heading(at)) == rank])
        took = f"Took the {role.value} from column {self._header.heading(column)}"
        if rivals:
            others = short_list(list(map(self._header.heading, rivals)))
            self._notes.append(f"{took}, though it could be {others}; {how_to_choose(role)} settles that.")
        elif column not in headed or (role is Role.CLUB and "club" not in self._heading(column).casefold()):
            self._notes.append(f"{took}.")
        if role is not Role.ID:  # an id may be an address
            self._taken.add(column)
        return column
