"""What the tournament service answers from its tables."""

from typing import NamedTuple

from sqlalchemy import Connection, select

from rentier.errors import NotFoundError
from rentier.runtime.paging import page_of_rows
from rentier.tournament.projection import entrants, events, tables
from rentier.v1 import tournament_service_pb2 as api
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
    return api.GetTournamentResponse(
        **{key: getattr(row, key) for key in api.GetTournamentResponse.DESCRIPTOR.fields_by_name}
    )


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
