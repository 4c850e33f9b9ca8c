"""Stores who has entered each tournament, and who sat in each game. Later records name them only by id."""

from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, func, select

from rentier.notification.notices import Recipient, place_of
from rentier.notification.tables import entrants, seatings
from rentier.text.words import fold
from rentier.v1.game_pb2 import Seat
from rentier.v1.tournament_pb2 import TableSeated

_IN_EVENT = entrants.c.tournament_id == bindparam("tournament_id")
_ALL = select(entrants.c.player_id, entrants.c.name).where(_IN_EVENT)
_SOME = _ALL.where(entrants.c.player_id.in_(bindparam("player_ids", expanding=True)))


def note_entrants(connection: Connection, tournament_id: str, entered: Sequence[tuple[int, Seat]]) -> None:
    """Each comes with the offset of their entry."""
    rows = [
        {
            "tournament_id": tournament_id,
            "player_id": seat.player_id,
            "place": place_of(offset),
            "name": seat.name,
            "folded_name": fold(seat.name),
        }
        for offset, seat in entered
    ]
    connection.execute(entrants.insert(), rows)


def note_seatings(connection: Connection, tables: Sequence[TableSeated]) -> None:
    rows = [{"game_id": x.game_id, "players": [[seat.player_id, seat.name] for seat in x.seats]} for x in tables]
    connection.execute(seatings.insert(), rows)


def entrants_of(connection: Connection, tournament_id: str, *only: str) -> list[Recipient]:
    query = _SOME if only else _ALL.order_by(entrants.c.player_id)
    return [Recipient(*row) for row in connection.execute(query, {"tournament_id": tournament_id, "player_ids": only})]


def count_entrants(connection: Connection, tournament_id: str) -> int:
    return connection.scalar(select(func.count()).where(_IN_EVENT), {"tournament_id": tournament_id}) or 0


def players_at(connection: Connection, game_id: str) -> list[Recipient]:
    players = connection.scalar(select(seatings.c.players).where(seatings.c.game_id == game_id))
    return [Recipient(*player) for player in players or ()]
