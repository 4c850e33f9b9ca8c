"""Matches a roster's rows with a ladder's entrants. Ids and e-mail addresses are kept only in the private store."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import count

from rentier.domain.ladder.checks import require_room
from rentier.domain.ladder.state import LadderState
from rentier.errors import ConflictError, InputError, LimitError
from rentier.ladder.private_store import PrivateStore
from rentier.reports.sheets.cells import comparable_id
from rentier.text.names import name_words, tidy_name, without_number
from rentier.text.words import fold
from rentier.v1.game_pb2 import Seat
from rentier.v1.ladder_pb2 import RosterRow

_MOST_CHARS = 254


async def read_rows(store: PrivateStore, ladder_id: str) -> dict[str, RosterRow]:
    """By entrant."""
    stored = await store.get(prefix := _key(ladder_id, ""))
    return {key.removeprefix(prefix): RosterRow.FromString(value) for key, value in stored.items()}


async def store_rows(store: PrivateStore, ladder_id: str, rows: Mapping[str, RosterRow]) -> None:
    """An empty row deletes the entrant's."""
    await store.put({_key(ladder_id, player_id): row.SerializeToString() for player_id, row in rows.items()})


def _key(ladder_id: str, player_id: str) -> str:
    return f"{ladder_id}/roster/{player_id}"


class RosterChanges:
    """What a roster adds: `newcomers`, and `rows` to store for them and for entrants with a new id or address."""

    def __init__(self, state: LadderState, stored: Mapping[str, RosterRow], given: Sequence[RosterRow]) -> None:
        self.newcomers: list[Seat] = []
        self.rows: dict[str, RosterRow] = {}
        self._state, self._names = state, set(state.id_by_name)
        self._known = {id_: stored.get(id_) or RosterRow(name=seat.name) for id_, seat in state.entrants.items()}
        self._by_id = {comparable_id(row.roster_id): id_ for id_, row in self._known.items() if row.roster_id}
        self._unclaimed = defaultdict[str, list[str]](list)  # entrants, by the name that they share
        for player_id, seat in state.entrants.items():
            self._unclaimed[name_words(without_number(seat.name))].append(player_id)
        # A row with an id is the surest, so it claims its entrant first.
        unknown = [row for row in map(_tidied, given) if not self._claims_by_id(row)]
        for row in unknown:
            if not (self._claims_by_id(row) or self._claims_by_name(row)):
                self._enter(row)

    def _claims_by_id(self, row: RosterRow) -> bool:
        if not row.roster_id or (player_id := self._by_id.get(comparable_id(row.roster_id))) is None:
            return False
        name = self._known[player_id].name
        if not set(name_words(name).split()) & set(name_words(row.name).split()):
            raise ConflictError(f"The id {row.roster_id!r} of {row.name} is already that of {name}.", "NAME_AMBIGUOUS")
        if player_id in (namesakes := self._unclaimed[name_words(without_number(name))]):
            namesakes.remove(player_id)
        return True

    def _claims_by_name(self, row: RosterRow) -> bool:
        """The same name and address are the same person, whose id the row then corrects."""
        namesakes = self._unclaimed[name_words(without_number(row.name))]
        for player_id in sorted(namesakes, key=lambda id_: fold(self._known[id_].email) != fold(row.email)):
            known = self._known[player_id]
            if row.email and known.email:
                if fold(row.email) != fold(known.email):
                    continue
            elif row.roster_id and known.roster_id:
                if row.name != without_number(row.name):
                    continue
                raise ConflictError(
                    f"{row.name} has entered with the id {known.roster_id!r}, and this roster gives {row.roster_id!r}. "
                    f'If that is another person, list both, or write the new one as "{row.name} (2)".',
                    "NAME_AMBIGUOUS",
                )
            namesakes.remove(player_id)
            whole = RosterRow(
                name=known.name, roster_id=row.roster_id or known.roster_id, email=known.email or row.email
            )
            if whole != known:
                self._note(player_id, whole)
            return True
        return False

    def _enter(self, row: RosterRow) -> None:
        require_room(self._state, len(self.newcomers) + 1)
        names = (f"{row.name} ({number})" if number > 1 else row.name for number in count(1))
        name = next(name for name in names if fold(name) not in self._names)
        self._names.add(fold(name))
        self.newcomers.append(Seat(player_id=f"p{len(self._state.entrants) + len(self.newcomers) + 1}", name=name))
        self._note(self.newcomers[-1].player_id, row)

    def _note(self, player_id: str, row: RosterRow) -> None:
        if earlier := self._known.get(player_id):
            self._by_id.pop(comparable_id(earlier.roster_id), None)
        self.rows[player_id] = self._known[player_id] = row
        if row.roster_id:
            self._by_id[comparable_id(row.roster_id)] = player_id


def _tidied(row: RosterRow) -> RosterRow:
    if not (name := tidy_name(row.name)):
        raise InputError("Every row of a roster needs a name.")
    if max(len(row.roster_id), len(row.email)) > _MOST_CHARS:
        raise LimitError(f"The id and the address of {name} have at most {_MOST_CHARS} characters.", "TEXT_LIMIT")
    return RosterRow(name=name, roster_id=row.roster_id.strip(), email=row.email.strip())
