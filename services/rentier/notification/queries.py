"""Finding notices in the tables."""

import heapq
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from hashlib import sha256
from itertools import islice
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, Select, bindparam, select, union_all

from rentier.notification.cursors import Places, topic_of
from rentier.notification.notices import EVERYBODY, KINDS, PROMPT_KINDS, numbers_of
from rentier.notification.rulings import add_rulings
from rentier.notification.tables import entrants, fronts, inbox
from rentier.platform.log import TOURNAMENTS
from rentier.platform.paging import page_of_rows
from rentier.platform.runtime.columns import Text
from rentier.text.words import fold
from rentier.v1.notification_service_pb2 import GetInboxRequest, Notice, NoticeFilter

_Row = Row[*tuple[Any, ...]]
_Query = Select[*tuple[Any, ...]]
_FRONTS = select(fronts)
_AFTER = (inbox.c.source == bindparam("source")) & (inbox.c.place >= bindparam("place"))
_WHOSE = select(inbox.c.tournament_id, inbox.c.player_id).where(_AFTER).limit(bindparam("most"))
_MOST_ROWS_TO_NAME = 5000
# Of each source, for one batch. No index picks out the notices of a kind from among all players'.
MOST_ROWS_SEARCHED = 2000
_PLACES = select(inbox.c.place).where(_AFTER).order_by(inbox.c.place).limit(1).offset(bindparam("most"))
_PLACES_IN_EVENT = _PLACES.where(inbox.c.tournament_id == bindparam("event_id"))
# What is stored once for everybody, as each entrant is to see it.
_FOR_EACH = select(*(entrants.c.player_id if column is inbox.c.player_id else column for column in inbox.c)).where(
    inbox.c.player_id == EVERYBODY.id,
    # An expression keeps the database from going through a whole event's index for these few.
    entrants.c.tournament_id == inbox.c.tournament_id.concat(""),
    entrants.c.place < inbox.c.place,
)


class FoundNotice(NamedTuple):
    source: int
    place: int
    notice: Notice


class NoticeBatch(NamedTuple):
    found: list[FoundNotice]
    places: Places  # after them
    more: bool
    imported: Collection[str]  # the ids of those that tell of imported history


class NoticeChanges(NamedTuple):
    """The events and players that have new notices, up to the places in `front`. None means anybody."""

    front: Places
    concerned: set[tuple[str, str]] | None


def front_of(connection: Connection, sources: int) -> Places:
    places = {row.source: row.place for row in connection.execute(_FRONTS)}
    return tuple(places.get(source, 0) for source in range(sources))


def by_name(connection: Connection, request: GetInboxRequest) -> tuple[list[Notice], str]:
    name = fold(request.player)
    own, shared = select(inbox).where(inbox.c.folded_name == name), _FOR_EACH.where(entrants.c.folded_name == name)
    both = union_all(own, shared).subquery()
    order = [both.c.time_ms, both.c.tournament_id, both.c.kind, both.c.game_id, both.c.source, both.c.place]
    rows, token = page_of_rows(connection, select(both), order, request)
    add_rulings(connection, notices := [_notice(row) for row in rows])
    return notices, token


def batch_after(connection: Connection, after: Places, front: Places, wanted: NoticeFilter, most: int) -> NoticeBatch:
    """Merged by time. Each source keeps its own order, so what is taken from it has no gap."""
    kinds = numbers_of(wanted.kinds)
    queries = _queries_for(bool(wanted.event_id), bool(wanted.player_id), bool(kinds))
    given: dict[str, Any] = {
        "event_id": wanted.event_id,
        "player_id": wanted.player_id,
        "kinds": kinds,
        "most": most + 1,
    }
    starts, stops = [given | start for start in _starts_of_new_notices(after, front)], list(front)
    for start in starts if kinds and not wanted.player_id else ():
        stop = connection.scalar(_PLACES_IN_EVENT if wanted.event_id else _PLACES, start | {"most": MOST_ROWS_SEARCHED})
        stops[start["source"]] = stop or front[start["source"]]
    runs = [_rows_of_source(connection, queries, start | {"stop": stops[start["source"]]}) for start in starts]
    taken = list(islice(heapq.merge(*runs, key=lambda row: (row.time_ms, row.kind)), most))
    left = _first_places_left(runs, taken)
    places = tuple(left.get(source, place) for source, place in enumerate(stops))
    found = [FoundNotice(row.source, row.place, _notice(row)) for row in taken]
    add_rulings(connection, [each.notice for each in found])
    imported = {each.notice.notice_id for each, row in zip(found, taken, strict=True) if row.imported}
    return NoticeBatch(found, places, places != tuple(front), imported)


def changes_after(connection: Connection, after: Places) -> NoticeChanges:
    front, room, concerned = front_of(connection, len(after)), _MOST_ROWS_TO_NAME, set[tuple[str, str]]()
    for start in _starts_of_new_notices(after, front):
        rows = connection.execute(_WHOSE, start | {"most": room}).all()
        if not (room := room - len(rows)) or any(row.player_id == EVERYBODY.id for row in rows):
            return NoticeChanges(front, None)
        concerned.update((event_id, player_id) for event_id, player_id in rows)
    return NoticeChanges(front, concerned)


def _starts_of_new_notices(after: Places, front: Places) -> Iterator[dict[str, Any]]:
    return ({"source": source, "place": place} for source, place in enumerate(after) if place < front[source])


def _rows_of_source(connection: Connection, queries: Sequence[_Query], given: dict[str, Any]) -> list[_Row]:
    """In order. Only tournaments have notices for everybody, so other sources need just the first query."""
    asked = queries if topic_of(given["source"]) == TOURNAMENTS else queries[:1]
    rows = [row for query in asked for row in connection.execute(query, given)]
    return sorted(rows, key=lambda row: row.place)[: given["most"]]


@lru_cache
def _queries_for(by_event: bool, by_player: bool, by_kind: bool) -> list[_Query]:
    """Whoever reads all players' notices gets one that is for everybody only once."""
    player_id = bindparam("player_id", type_=Text)
    own, shared = (
        select(inbox).where(inbox.c.player_id == player_id),
        _FOR_EACH.where(entrants.c.player_id == player_id),
    )
    return [
        _narrowed(query, by_event, by_player, by_kind) for query in ((own, shared) if by_player else [select(inbox)])
    ]


def _narrowed(query: _Query, by_event: bool, by_player: bool, by_kind: bool) -> _Query:
    query = query.where(_AFTER, inbox.c.place < bindparam("stop")).order_by(inbox.c.place).limit(bindparam("most"))
    if by_event:
        # An expression keeps the database from going through a whole event's index for one player.
        event_id = inbox.c.tournament_id.concat("") if by_player else inbox.c.tournament_id
        query = query.where(event_id == bindparam("event_id"))
    return query.where(inbox.c.kind.in_(bindparam("kinds", expanding=True))) if by_kind else query


def _first_places_left(runs: Sequence[Sequence[_Row]], taken: Sequence[_Row]) -> dict[int, int]:
    last_taken = {row.source: row.place for row in taken}
    return {
        row.source: row.place for run in runs for row in reversed(run) if row.place > last_taken.get(row.source, -1)
    }


def _notice(row: _Row) -> Notice:
    # The time tells apart what lay at one place before and after a log was restored from a backup.
    name = f"{row.tournament_id}/{row.game_id}/{row.source}/{row.place}/{row.time_ms}"
    is_stored_once = row.folded_name is None and KINDS[row.kind] not in PROMPT_KINDS
    if is_stored_once:  # one receiver may serve several players, and ignores an id that it has seen
        name += f"/{row.player_id}"
    return Notice(
        notice_id=sha256(name.encode()).hexdigest()[:24],
        kind=KINDS[row.kind],
        tournament_id=row.tournament_id,
        game_id=row.game_id,
        player_id=row.player_id,
        time_ms=row.time_ms,
        seq=row.seq,
        deadline_ms=row.deadline_ms,
        text=row.text,
    )
