"""Each game's summary, and the stretches of the log in which its records lie."""

from typing import Any

from sqlalchemy import JSON, BigInteger, Boolean, Column, Connection, Index, Integer, MetaData, Table, bindparam

from rentier.log import GAMES, Page
from rentier.runtime.columns import Text
from rentier.runtime.projector import Projection
from rentier.runtime.reading import decode
from rentier.runtime.thinning import thinned
from rentier.v1.game_pb2 import GameRecord

_TABLES = MetaData()
games = Table(
    "archive_games",
    _TABLES,
    Column("game_id", Text, primary_key=True),
    Column("tournament_id", Text, nullable=False),
    Column("round", Integer, nullable=False),
    Column("table_number", Integer, nullable=False),
    Column("attempt", Integer, nullable=False),
    Column("dice_label", Text, nullable=False),
    Column("players", JSON, nullable=False),
    Column("started_ms", BigInteger, nullable=False),
    Column("records", BigInteger, nullable=False),
    Column("finished", Boolean, nullable=False),
    Column("winning_seat", Integer),
    Column("private", Boolean, nullable=False),
)
seats = Table(
    "archive_seats",
    _TABLES,
    Column("player_id", Text, primary_key=True),
    Column("game_id", Text, primary_key=True),
    sqlite_with_rowid=False,
)
LISTING_ORDER = [games.c.tournament_id, games.c.round, games.c.table_number, games.c.game_id]
Index("archive_games_in_order", *LISTING_ORDER)
stretches = Table(
    "archive_stretches",
    _TABLES,
    Column("game_id", Text, primary_key=True),
    Column("first_seq", BigInteger, primary_key=True),
    Column("start", BigInteger, nullable=False),
    Column("stop", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)
_UPDATE = games.update().where(games.c.game_id == bindparam("id"))


def _apply(connection: Connection, page: Page) -> None:
    spans: dict[str, dict[str, Any]] = {}
    progress: dict[str, GameRecord] = {}
    for entry in thinned(page, lambda run: run.HasField("opening") or run.HasField("closing")).entries:
        record = progress[entry.key] = decode(GameRecord, page.partition, entry)
        span = spans.get(entry.key) or spans.setdefault(entry.key, {"start": entry.offset, "first_seq": record.seq})
        span["stop"] = entry.offset + 1
        if record.seq == 0:
            connection.execute(games.insert(), _new_row(record))
            if players := {seat.player_id for seat in record.opening.seats}:
                connection.execute(seats.insert(), [{"player_id": each, "game_id": entry.key} for each in players])
        elif record.HasField("closing") and record.events:
            connection.execute(_UPDATE, {"id": entry.key, "winning_seat": record.events[-1].game_ended.ranking[0]})
    if spans:
        connection.execute(stretches.insert(), [span | {"game_id": game_id} for game_id, span in spans.items()])
        rows = [{"id": key, "records": last.seq + 1, "finished": bool(last.seal)} for key, last in progress.items()]
        connection.execute(_UPDATE, rows)


def _new_row(first: GameRecord) -> dict[str, Any]:
    table = first.opening.table
    return {
        "game_id": first.game_id,
        "tournament_id": table.tournament_id,
        "round": table.round,
        "table_number": table.table,
        "attempt": table.attempt,
        "dice_label": table.dice_label,
        "players": [seat.name for seat in first.opening.seats],
        "started_ms": first.time_ms,
        "records": 0,
        "finished": False,
        "private": first.opening.private,
    }


CATALOGUE = Projection(name="archive", version=2, reads=[GAMES], tables=_TABLES, apply=_apply)
