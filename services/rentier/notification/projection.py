"""Every player's inbox."""

from collections.abc import Iterable, Iterator
from typing import Any

from sqlalchemy import JSON, BigInteger, Column, Connection, Integer, MetaData, Table, select

from rentier.log import GAMES, TOURNAMENTS, Page
from rentier.notification import notices
from rentier.runtime.columns import Text
from rentier.runtime.projector import Projection
from rentier.runtime.reading import decode
from rentier.story import fold
from rentier.v1.game_pb2 import GameRecord, TableRef
from rentier.v1.tournament_pb2 import TournamentRecord

_TABLES = MetaData()
inbox = Table(
    "notification_inbox",
    _TABLES,
    Column("player", Text, primary_key=True),
    Column("time_ms", BigInteger, primary_key=True),
    Column("tournament_id", Text, primary_key=True),
    Column("kind", Integer, primary_key=True),
    Column("game_id", Text, primary_key=True),
    Column("text", Text, nullable=False),
    sqlite_with_rowid=False,
)
INBOX_ORDER = [inbox.c.time_ms, inbox.c.tournament_id, inbox.c.kind, inbox.c.game_id]
_entrants = Table(
    "notification_entrants",
    _TABLES,
    Column("tournament_id", Text, primary_key=True),
    Column("player_id", Text, primary_key=True),
    Column("name", Text, nullable=False),
)
_live_games = Table(
    "notification_live_games",
    _TABLES,
    Column("game_id", Text, primary_key=True),
    Column("tournament_id", Text, nullable=False),
    Column("names", JSON, nullable=False),
    # A player hears of their first default in a game. The feed has the rest.
    Column("warned_seats", JSON, nullable=False),
)

_Rows = Iterator[dict[str, Any]]


def _apply(connection: Connection, page: Page) -> None:
    rows_from = _from_games if page.partition.topic == GAMES else _from_tournaments
    if rows := list(rows_from(connection, page)):
        connection.execute(inbox.insert(), rows)


def _rows(messages: Iterable[notices.Message], time_ms: int, tournament_id: str, game_id: str = "") -> _Rows:
    about = {"time_ms": time_ms, "tournament_id": tournament_id, "game_id": game_id}
    for name, kind, text in messages:
        yield about | {"player": fold(name), "kind": notices.KINDS.index(kind), "text": text}


def _from_tournaments(connection: Connection, page: Page) -> _Rows:
    for entry in page.entries:
        record = decode(TournamentRecord, page.partition, entry)
        if record.HasField("entered"):
            entrant = record.entered.entrant
            row = {"tournament_id": entry.key, "player_id": entrant.player_id, "name": entrant.name}
            connection.execute(_entrants.insert(), row)
        elif record.HasField("table_seated"):
            seated = record.table_seated
            yield from _rows(notices.of_seating(seated), record.time_ms, entry.key, seated.game_id)
        elif record.HasField("placed"):
            who = (_entrants.c.tournament_id == entry.key) & (_entrants.c.player_id == record.placed.player_id)
            name = connection.execute(select(_entrants.c.name).where(who)).scalar_one()
            yield from _rows([notices.of_placing(record.placed, name)], record.time_ms, entry.key)


def _from_games(connection: Connection, page: Page) -> _Rows:
    lapsed: set[tuple[str, int]] = set()  # spares the database a look-up for each move of an absent player
    for entry in page.entries:
        record = decode(GameRecord, page.partition, entry)
        if record.seq == 0:
            _open_game(connection, entry.key, record.opening.table, [seat.name for seat in record.opening.seats])
        news = record.HasField("closing")
        for lapse in record.lapses:
            news = news or (entry.key, lapse.seat) not in lapsed
            lapsed.add((entry.key, lapse.seat))
        if news:
            yield from _from_move(connection, record)


def _open_game(connection: Connection, game_id: str, table: TableRef, names: list[str]) -> None:
    row = {"game_id": game_id, "tournament_id": table.tournament_id, "names": names, "warned_seats": []}
    connection.execute(_live_games.insert(), row)


def _from_move(connection: Connection, record: GameRecord) -> _Rows:
    this_game = _live_games.c.game_id == record.game_id
    game = connection.execute(select(_live_games).where(this_game)).one()
    fresh = {lapse.seat: lapse for lapse in record.lapses if lapse.seat not in game.warned_seats}
    messages = [notices.of_lapse(lapse, record.seq, game.names) for lapse in fresh.values()]
    if record.HasField("closing"):
        messages += notices.of_closing(record, game.names)
        connection.execute(_live_games.delete().where(this_game))
    elif fresh:
        connection.execute(_live_games.update().where(this_game).values(warned_seats=[*game.warned_seats, *fresh]))
    yield from _rows(messages, record.time_ms, game.tournament_id, record.game_id)


INBOXES = Projection(name="notification", version=1, reads=[TOURNAMENTS, GAMES], tables=_TABLES, apply=_apply)
