"""Words how a tournament's record differs from the one that was expected."""

from collections.abc import Iterable
from typing import Any

from rentier.domain.tournament import TournamentState
from rentier.text.words import counted
from rentier.v1.tournament_pb2 import TableDecided, TournamentRecord

_SOURCES = {"placed": "the results give", "table_decided": "the ruling gives", "closing": "the log calls for"}


def difference(state: TournamentState, found: TournamentRecord, expected: TournamentRecord) -> str:
    source = _SOURCES.get(str(expected.WhichOneof("fact")), "the pairing gives")
    said, meant = _in_words(state, found), _in_words(state, expected)
    if said == meant:
        return f"it has {said}, but not with the {field_that_differs(_fact(found), _fact(expected))} that {source}"
    return f"it has {said} where {source} {meant}"


def field_that_differs(one: Any, other: Any) -> str:
    fields = (field.name for field in one.DESCRIPTOR.fields if getattr(one, field.name) != getattr(other, field.name))
    return next(fields, "fields").replace("_", " ")


def result_in_words(state: TournamentState, result: TableDecided) -> str:
    return f"the order {_names(state, result.ranking)}" if result.ranking else "a void table"


def _fact(record: TournamentRecord) -> Any:
    return getattr(record, record.WhichOneof("fact") or "opening")


def _in_words(state: TournamentState, record: TournamentRecord) -> str:
    fact = _fact(record)
    match record.WhichOneof("fact"):
        case "round_began":
            return f"[round {fact.round}, with {counted(fact.tables, 'table')}]"
        case "table_seated" | "table_drawn":
            names = ", ".join(seat.name for seat in fact.seats)
            return f"[{names} at table {fact.table.table} of round {fact.table.round}]"
        case "bye":
            return f"[a bye for {_names(state, [fact.player_id])}]"
        case "table_decided":
            return f"[{result_in_words(state, fact)} in game {fact.game_id}]"
        case "placed":
            return f"[{_names(state, [fact.player_id])} in place {fact.rank}, with {counted(fact.points, 'point')}]"
        case "closing":
            return "[the close]"
    return "something else"


def _names(state: TournamentState, player_ids: Iterable[str]) -> str:
    return ", ".join(state.name_of(each) if each in state.number_of else each for each in player_ids)
