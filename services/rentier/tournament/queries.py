"""What the tournament service answers from its tables."""

from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, func, select

from rentier.errors import NotFoundError
from rentier.runtime.paging import MOST_LINES, page_of_rows
from rentier.story import fold
from rentier.tournament.projection import entrants, events, records, tables
from rentier.v1 import tournament_service_pb2 as api
from rentier.v1.game_pb2 import Seat
from rentier.v1.tournament_pb2 import Placed


class Origin(NamedTuple):
    """`fingerprint` is the hash of the first record."""

    fingerprint: bytes
    dice_commitment: bytes


def origin(tournament_id: str, connection: Connection) -> Origin | None:
    row = connection.execute(select(events).where(events.c.tournament_id == tournament_id)).first()
    return None if row is None else Origin(row.fingerprint, row.dice_commitment)


def is_over(tournament_id: str, connection: Connection) -> bool:
    return bool(connection.scalar(select(events.c.finished).where(events.c.tournament_id == tournament_id)))


def progress(tournament_id: str, connection: Connection) -> api.GetTournamentResponse:
    row = connection.execute(select(events).where(events.c.tournament_id == tournament_id)).first()
    if row is None:
        raise NotFoundError(f"There is no tournament {tournament_id!r}.")
    return _summary(row)


def _summary(row: Row[*tuple[Any, ...]]) -> api.GetTournamentResponse:
    return api.GetTournamentResponse(
        **{key: getattr(row, key) for key in api.GetTournamentResponse.DESCRIPTOR.fields_by_name}
    )


def listing(request: api.ListEventsRequest, connection: Connection) -> api.ListEventsResponse:
    query = select(events)
    if request.player_id:
        entered = select(entrants.c.tournament_id).where(entrants.c.player_id == request.player_id)
        query = query.where(events.c.tournament_id.in_(entered))
    if request.event_id:
        query = query.where(events.c.tournament_id == request.event_id)
    if request.open_only:
        query = query.where(events.c.open)
    if request.public_only:
        query = query.where(~events.c.private)
    rows, token = page_of_rows(connection, query, [events.c.created_ms, events.c.tournament_id], request)
    return api.ListEventsResponse(events=map(_summary, rows), next_page_token=token)


def unfinished_of(creator: str, connection: Connection) -> int:
    return connection.scalar(select(func.count()).where(events.c.creator == creator, ~events.c.finished)) or 0


def entrant(request: api.GetEntrantRequest, connection: Connection) -> api.GetEntrantResponse:
    progress(request.tournament_id, connection)
    by_id, by_name = entrants.c.player_id == request.player_id, entrants.c.folded_name == fold(request.name)
    query = select(entrants).where(entrants.c.tournament_id == request.tournament_id)
    if row := connection.execute(query.where(by_id if request.player_id else by_name)).first():
        return api.GetEntrantResponse(entrant=Seat.FromString(row.seat), number=row.number)
    return api.GetEntrantResponse()


def length(tournament_id: str, connection: Connection) -> int:
    progress(tournament_id, connection)
    return connection.scalar(select(func.count()).where(records.c.tournament_id == tournament_id)) or 0


def log_stretch(request: api.ReadTournamentRequest, connection: Connection) -> api.ReadTournamentResponse:
    progress(request.tournament_id, connection)
    wanted = (records.c.tournament_id == request.tournament_id) & (records.c.seq >= min(request.from_seq, 2**62))
    query = select(records.c.entry).where(wanted).order_by(records.c.seq).limit(MOST_LINES)
    return api.ReadTournamentResponse(entries=connection.scalars(query).all())


def standings(request: api.ListStandingsRequest, connection: Connection) -> api.ListStandingsResponse:
    progress(request.tournament_id, connection)
    query = select(entrants).where(entrants.c.tournament_id == request.tournament_id, entrants.c.rank.is_not(None))
    rows, token = page_of_rows(connection, query, [entrants.c.rank], request)
    response = api.ListStandingsResponse(next_page_token=token)
    for row in rows:
        figures = {key: getattr(row, key) for key in ("player_id", "rank", "points", "wins", "opposition", "worth")}
        response.standings.add(name=row.name, bot=row.bot, placed=Placed(**figures))
    return response


def seating(request: api.ListTablesRequest, connection: Connection) -> api.ListTablesResponse:
    progress(request.tournament_id, connection)
    query = select(tables).where(tables.c.tournament_id == request.tournament_id)
    rows, token = page_of_rows(connection, query, [tables.c.round, tables.c.number], request)
    lines = [
        api.TableLine(
            round=row.round,
            table=row.number,
            game_id=row.game_id,
            seats=[name for _, name in row.seats],
            ranking=row.ranking,
            void_reason=row.void_reason,
        )
        for row in rows
    ]
    return api.ListTablesResponse(tables=lines, next_page_token=token)
