"""Stores who has entered each tournament, and who sat in each game. Later records name them only by id."""

from sqlalchemy import Connection, bindparam, select

from rentier.notification.notices import Recipient, place_of
from rentier.notification.tables import entrants, seatings
from rentier.text.words import fold
from rentier.v1.game_pb2 import Seat
from rentier.v1.tournament_pb2 import TableSeated

_ALL = select(entrants.c.player_id, entrants.c.name).where(entrants.c.tournament_id == bindparam("tournament_id"))
_ONE = _ALL.where(entrants.c.player_id == bindparam("player_id"))


def note_entrant(connection: Connection, tournament_id: str, entrant: Seat, offset: int) -> None:
    names = {"name": entrant.name, "folded_name": fold(entrant.name)}
    row = {"tournament_id": tournament_id, "player_id": entrant.player_id, "place": place_of(offset), **names}
    connection.execute(entrants.insert(), row)


def note_seating(connection: Connection, seated: TableSeated) -> None:
    players = [[seat.player_id, seat.name] for seat in seated.seats]
    connection.execute(seatings.insert(), {"game_id": seated.game_id, "players": players})


def entrants_of(connection: Connection, tournament_id: str, only: str | None = None) -> list[Recipient]:
    query = _ALL.order_by(entrants.c.player_id) if only is None else _ONE
    return [Recipient(*row) for row in connection.execute(query, {"tournament_id": tournament_id, "player_id": only})]


def players_at(connection: Connection, game_id: str) -> list[Recipient]:
    players = connection.scalar(select(seatings.c.players).where(seatings.c.game_id == game_id))
    return [Recipient(*player) for player in players or ()]
