"""The queries that the tournament service answers straight from its tables."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Row, false, func, select

from rentier.errors import NotFoundError
from rentier.platform.paging import MOST_LINES, page_of_rows
from rentier.records.ids import SINGLE, is_a_ladder
from rentier.text.words import fold
from rentier.tournament import projection
from rentier.tournament.projection import change_in, entrants, events, games, records
from rentier.tournament.ratings import History, PastEntry
from rentier.tournament.tags import Tags
from rentier.v1 import tournament_service_pb2 as api
from rentier.v1.game_pb2 import Seat
from rentier.v1.tournament_pb2 import Rating

_DECIDED = select(func.count()).where(games.c.tournament_id == events.c.tournament_id, games.c.decided.is_(True))
_IS_OPEN = (
    events.c.registering
    & (events.c.round < events.c.last_entry_round)
    & ((events.c.seats == 0) | (events.c.entrants < events.c.seats))
)
_SUMMARIES = select(
    events,
    _IS_OPEN.label("open"),
    _DECIDED.scalar_subquery().label("tables_decided"),
    _DECIDED.where(games.c.round == events.c.round).scalar_subquery().label("round_games_decided"),
)


def event_row(tournament_id: str, connection: Connection) -> Row[*tuple[Any, ...]] | None:
    return connection.execute(select(events).where(events.c.tournament_id == tournament_id)).first()


def is_over(tournament_id: str, connection: Connection) -> bool:
    return bool(connection.scalar(select(events.c.finished).where(events.c.tournament_id == tournament_id)))


def _require(tournament_id: str, connection: Connection) -> None:
    if is_a_ladder(tournament_id):
        raise NotFoundError(
            f"{tournament_id} is a ladder and no tournament; see `rentier ladder` and `rentier submit`."
        )
    if event_row(tournament_id, connection) is None:
        raise NotFoundError(f"There is no tournament {tournament_id[:80]!r}.")


def progress(tournament_id: str, connection: Connection) -> api.GetTournamentResponse:
    _require(tournament_id, connection)
    return _summary(connection.execute(_SUMMARIES.where(events.c.tournament_id == tournament_id)).one())


def _summary(row: Row[*tuple[Any, ...]]) -> api.GetTournamentResponse:
    return api.GetTournamentResponse(
        **{key: getattr(row, key) for key in api.GetTournamentResponse.DESCRIPTOR.fields_by_name}
    )


def listing(request: api.ListEventsRequest, connection: Connection) -> api.ListEventsResponse:
    query = _SUMMARIES
    if request.player_id:
        entered = select(entrants.c.tournament_id).where(entrants.c.player_id == request.player_id)
        query = query.where(events.c.tournament_id.in_(entered))
    if request.event_id:
        query = query.where(events.c.tournament_id == request.event_id)
    elif not request.with_matches:
        query = query.where(events.c.is_a_match == false())
    if request.open_only:
        query = query.where(_IS_OPEN)
    if request.public_only:
        query = query.where(~events.c.private)
    if request.HasField("lone"):
        query = query.where(events.c.format == SINGLE if request.lone else events.c.format != SINGLE)
    order = [events.c.created_ms, events.c.tournament_id]
    rows, token = page_of_rows(connection, query, order, request, backwards=request.newest_first)
    return api.ListEventsResponse(events=map(_summary, rows), next_page_token=token)


def unfinished_of(creator: str, connection: Connection) -> int:
    return connection.scalar(select(func.count()).where(events.c.creator == creator, events.c.finished == false())) or 0


def unfinished_of_group(creator: str, connection: Connection) -> int:
    group = creator.partition("/")[0]
    # PostgreSQL does not take a collation inside BETWEEN.
    in_group = (events.c.creator >= f"{group}/") & (events.c.creator <= f"{group}/~")
    return connection.scalar(select(func.count()).where(events.c.finished == false(), in_group)) or 0


def entrant(request: api.GetEntrantRequest, connection: Connection) -> api.GetEntrantResponse:
    _require(request.tournament_id, connection)
    by_id, by_name = entrants.c.player_id == request.player_id, entrants.c.folded_name == fold(request.name)
    query = select(entrants).where(entrants.c.tournament_id == request.tournament_id)
    if row := connection.execute(query.where(by_id if request.player_id else by_name)).first():
        return api.GetEntrantResponse(entrant=Seat.FromString(row.seat), number=row.number)
    return api.GetEntrantResponse()


def field(request: api.ListEntrantsRequest, connection: Connection) -> api.ListEntrantsResponse:
    _require(request.tournament_id, connection)
    query = select(entrants).where(entrants.c.tournament_id == request.tournament_id)
    if request.player_ids:
        query = query.where(entrants.c.player_id.in_(list(request.player_ids)))
    rows, token = page_of_rows(connection, query, [entrants.c.number], request)
    return api.ListEntrantsResponse(entrants=[Seat.FromString(row.seat) for row in rows], next_page_token=token)


def length(tournament_id: str, connection: Connection) -> int:
    _require(tournament_id, connection)
    return connection.scalar(select(func.max(records.c.seq) + 1).where(records.c.tournament_id == tournament_id)) or 0


def log_entries(request: api.ReadTournamentRequest, connection: Connection) -> api.ReadTournamentResponse:
    _require(request.tournament_id, connection)
    wanted = (records.c.tournament_id == request.tournament_id) & (records.c.seq >= min(request.from_seq, 2**62))
    query = select(records.c.entry).where(wanted).order_by(records.c.seq).limit(MOST_LINES)
    return api.ReadTournamentResponse(entries=connection.scalars(query).all())


def history(keys: Sequence[str], tournament_id: str, connection: Connection) -> History:
    """Of every other tournament that has rated them, or is going to."""
    counts = entrants.c.rated_ms.is_not(None) | (events.c.rated & ~events.c.finished)
    query = (
        select(entrants, events.c.host_key)
        .join(events, events.c.tournament_id == entrants.c.tournament_id)
        .where(counts, entrants.c.tournament_id != tournament_id)
        .order_by(func.coalesce(entrants.c.rated_ms, events.c.created_ms), entrants.c.tournament_id)
    )
    found: dict[str, list[PastEntry]] = {}
    for row in connection.execute(query.where(entrants.c.history_key.in_(keys))):
        change = None if row.rated_ms is None else change_in(row)
        tags = Tags(row.address_tag, row.id_tag)
        entry = PastEntry(row.tournament_id, row.host_key, row.folded_name, tags, row.rating_key, change)
        found.setdefault(row.history_key, []).append(entry)
    return found


def ratings(request: api.ListRatingsRequest, connection: Connection) -> api.ListRatingsResponse:
    table = projection.ratings
    query = select(table).where(table.c.public_only == request.public_only)
    rows, token = page_of_rows(connection, query, [table.c.sort_key, table.c.rating_key], request)
    lines = [
        api.RatingLine(name=row.name, rating=Rating(mu=row.mu, sigma=row.sigma), tournament_id=row.tournament_id)
        for row in rows
    ]
    return api.ListRatingsResponse(ratings=lines, next_page_token=token)
