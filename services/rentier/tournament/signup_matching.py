"""Matches the rows of a sign-up sheet to entrants. The order of the rows does not matter, and nothing is guessed."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice

from rentier.domain.tournament import TournamentState
from rentier.platform.slices import Steps
from rentier.text.names import without_number
from rentier.text.words import fold
from rentier.tournament.tags import Tagger, Tags
from rentier.v1.act_pb2 import Signup
from rentier.v1.game_pb2 import CONTROL_OUTSIDE
from rentier.v1.tournament_pb2 import Entered, TagsUpdated
from rentier.v1.tournament_service_pb2 import SignupMatch

# How an organiser says which entrant a row is: "Ann Reed (p3)".
_WITH_AN_ID = re.compile(r"(.+) \((\S+)\)")
_MOST_SHOWN = 4


def shared_name(name: str) -> str:
    """The same for all namesakes."""
    return fold(without_number(name))


class EntrantIndex:
    """Numbers of entrants, by their tags and by the name that they share. `update` takes in the latest."""

    def __init__(self, state: TournamentState) -> None:
        self.state = state
        self._by_tag: dict[bytes, dict[int, None]] = {}  # with the tags that entrants no longer have
        self.by_shared_name: dict[str, list[int]] = {}
        self._known = self._known_changes = 0

    def update(self) -> None:
        entries, retagged = self.state.entries, self.state.retagged
        newcomers = range(self._known, len(entries))
        for number in newcomers:
            self.by_shared_name.setdefault(shared_name(entries[number].entrant.name), []).append(number)
        for number in (*newcomers, *retagged[self._known_changes :]):
            for tag in filter(None, _tags_of(entries[number])):
                self._by_tag.setdefault(tag, {})[number] = None
        self._known, self._known_changes = len(entries), len(retagged)

    def with_tag(self, tag: bytes) -> list[int]:
        return [each for each in self._by_tag.get(tag, ()) if tag in _tags_of(self.state.entries[each])]


def _tags_of(entry: Entered) -> Tags:
    return Tags(entry.address_tag, entry.id_tag)


@dataclass(eq=False)
class _Row:
    signup: Signup
    tags: Tags
    entrant: int | None = None
    could_be: Sequence[int] = ()
    new_name: str = ""

    @property
    def is_numbered(self) -> bool:
        return without_number(self.signup.name) != self.signup.name

    def has_other_tags(self, entry: Entered) -> bool:
        if self.tags.address and entry.address_tag:
            return self.tags.address != entry.address_tag
        return bool(self.tags.id and entry.id_tag) and self.tags.id != entry.id_tag

    def looks_different(self, entry: Entered) -> bool:
        """By club, or as a person does from a hosted bot. People change clubs, so alone it proves nothing."""
        other_club = bool(self.signup.club and entry.club) and fold(self.signup.club) != fold(entry.club)
        return other_club or (entry.entrant.control != CONTROL_OUTSIDE and not self.signup.bot)


def matching(index: EntrantIndex, tagger: Tagger, signups: Sequence[Signup]) -> Steps[list[SignupMatch]]:
    """Signups that repeat one another get the same answer. The tournament must not change meanwhile."""
    index.update()
    rows: dict[tuple[str, bytes], _Row] = {}
    in_order, answers = [], []
    for signup in signups:
        key = fold(signup.name), signup.address_digest or signup.id_digest
        in_order.append(rows.setdefault(key, _Row(signup, tagger.tags(signup))))
        yield
    yield from _Matching(index, list(rows.values())).running()
    for row in in_order:
        answers.append(_answer(index.state, row))
        yield
    return answers


def updated_tags(entry: Entered, signup: Signup, tagger: Tagger) -> TagsUpdated | None:
    """For a row that has matched this entrant: what to log, so that the same address or id finds them next time."""
    old, given = _tags_of(entry), tagger.tags(signup, entry.entrant.name)
    # A row's number changes with each export, so it is worth a record only where there is no address.
    id_tag = b"" if signup.id_is_serial and given.address else given.id
    new = Tags(given.address or old.address, id_tag or old.id)
    return (
        None if new == old else TagsUpdated(player_id=entry.entrant.player_id, address_tag=new.address, id_tag=new.id)
    )


class _Matching:
    def __init__(self, index: EntrantIndex, rows: Sequence[_Row]) -> None:
        self._index, self._state, self._rows = index, index.state, rows
        self._taken: set[int] = set()

    def running(self) -> Iterator[None]:
        """The surest evidence comes first, since an entrant is only one row."""
        for evidence in (self._by_player_id, self._by_address_and_name, self._by_address, self._by_id, self._by_name):
            yield from self._taking(evidence)
        namesakes: dict[str, list[_Row]] = {}
        for row in self._open_rows():
            if not any(row.tags):
                row.could_be = self._called(row)  # another row has taken that entrant
            elif row.is_numbered:
                row.could_be = self._free(self._called(row))
            else:
                namesakes.setdefault(shared_name(row.signup.name), []).append(row)
            yield
        for name, rows in namesakes.items():
            yield from self._matching_namesakes(rows, self._free(self._index.by_shared_name.get(name, ())))
        yield from self._naming_newcomers()

    def _taking(self, evidence: Callable[[_Row], Sequence[int]]) -> Iterator[None]:
        for row in self._open_rows():
            if found := self._free(evidence(row)):
                row.entrant = found[0]
                self._taken.add(found[0])
            yield

    def _by_player_id(self, row: _Row) -> Sequence[int]:
        if (found := _WITH_AN_ID.fullmatch(row.signup.name)) and found[2] in self._state.number_of:
            is_theirs = shared_name(self._state.name_of(found[2])) == shared_name(found[1])
            return [self._state.number_of[found[2]]] * is_theirs
        return ()

    def _by_address_and_name(self, row: _Row) -> Sequence[int]:
        return [each for each in self._called(row) if each in self._by_address(row)]

    def _by_address(self, row: _Row) -> Sequence[int]:
        return self._index.with_tag(row.tags.address)

    def _by_id(self, row: _Row) -> Sequence[int]:
        """An export may number its rows afresh, so such a number counts only if nothing speaks against it."""
        found = self._index.with_tag(row.tags.id)
        return [each for each in found if not row.signup.id_is_serial or self._fits(row, each)]

    def _by_name(self, row: _Row) -> Sequence[int]:
        """Where the name is all that a row has, or has a number that says which namesake is meant."""
        if not any(row.tags):
            return self._called(row)
        return [each for each in self._called(row) if row.is_numbered and self._fits(row, each)]

    def _matching_namesakes(self, rows: Sequence[_Row], entrants: Sequence[int]) -> Iterator[None]:
        """Of rows and entrants who share a name, and whom no tag has matched."""

        def may_be(row: _Row, entry: Entered) -> bool:
            return not (row.has_other_tags(entry) and row.looks_different(entry))

        for row in rows:
            could_be = (each for each in entrants if may_be(row, self._state.entries[each]))
            row.could_be = list(islice(could_be, _MOST_SHOWN))
            yield
        if len(rows) == len(rows[0].could_be) == 1 and self._fits(rows[0], rows[0].could_be[0]):
            rows[0].entrant = rows[0].could_be[0]

    def _fits(self, row: _Row, entrant: int) -> bool:
        entry = self._state.entries[entrant]
        return not (row.has_other_tags(entry) or row.looks_different(entry))

    def _naming_newcomers(self) -> Iterator[None]:
        in_use, given = self._state.number_by_name, set[str]()
        for row in self._open_rows():
            if (name := fold(row.signup.name)) not in in_use and name not in given:
                row.new_name = row.signup.name
                given.add(name)
            yield
        numbers: dict[str, Iterator[int]] = {}
        for row in (each for each in self._open_rows() if not each.new_name):
            plain = without_number(row.signup.name)
            names = (f"{plain} ({number})" for number in numbers.setdefault(fold(plain), count(2)))
            row.new_name = next(name for name in names if fold(name) not in in_use and fold(name) not in given)
            yield

    def _called(self, row: _Row) -> Sequence[int]:
        number = self._state.number_by_name.get(fold(row.signup.name))
        return () if number is None else (number,)

    def _free(self, entrants: Sequence[int]) -> list[int]:
        return [each for each in entrants if each not in self._taken]

    def _open_rows(self) -> list[_Row]:
        return [row for row in self._rows if row.entrant is None]


def _answer(state: TournamentState, row: _Row) -> SignupMatch:
    if row.entrant is not None:
        seat = state.entries[row.entrant].entrant
        return SignupMatch(name=seat.name, player_id=seat.player_id)
    if not row.could_be:
        return SignupMatch(name=row.new_name)
    plain, entries = without_number(row.signup.name), [state.entries[each] for each in row.could_be]
    ways = [f'"{plain} ({each.entrant.player_id})" if this is the entrant {_described(each)}' for each in entries]
    doubt = (
        f"{row.signup.name} may have entered already, or be a namesake. Write the name in the sheet as "
        f'{", as ".join(ways)}, or as "{row.new_name}" if this is somebody new.'
    )
    return SignupMatch(name=row.new_name, doubt=doubt)


def _described(entry: Entered) -> str:
    return f"{entry.entrant.name} of {entry.club}" if entry.club else entry.entrant.name
