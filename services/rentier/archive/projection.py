"""Each game's summary, and the stretches of the log in which its records lie."""

from typing import Any

from sqlalchemy import JSON, BigInteger, Boolean, Column, Connection, Index, Integer, MetaData, Table, Text, bindparam

from rentier.log import GAMES, Entry, Page, Partition
from rentier.runtime.projector import Projection
from rentier.runtime.reading import decode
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
)
LISTING_ORDER = [games.c.tournament_id, games.c.round, games.c.table_number, games.c.game_id]
Index("archive_games_in_order", *LISTING_ORDER)
stretches = Table(
    "archive_stretches",
    _TABLES,
    Column("game_id", Text, primary_key=True),
    Column("last_seq", BigInteger, primary_key=True),
    Column("start", BigInteger, nullable=False),
    Column("stop", BigInteger, nullable=False),
    Column("entries", Integer, nullable=False),
    sqlite_with_rowid=False,
)
_UPDATE = games.update().where(games.c.game_id == bindparam("id"))


def _apply(connection: Connection, page: Page) -> None:
    by_game: dict[str, list[Entry]] = {}
    for entry in page.entries:
        by_game.setdefault(entry.key, []).append(entry)
    spans, progress = [], []
    for game_id, entries in by_game.items():
        last = _note_start_and_result(connection, page.partition, entries)
        start, stop = entries[0].offset, entries[-1].offset + 1
        spans.append({"game_id": game_id, "last_seq": last.seq, "start": start, "stop": stop, "entries": len(entries)})
        progress.append({"id": game_id, "records": last.seq + 1, "finished": bool(last.seal)})
    if by_game:
        connection.execute(stretches.insert(), spans)
        connection.execute(_UPDATE, progress)


def _note_start_and_result(connection: Connection, partition: Partition, entries: list[Entry]) -> GameRecord:
    """Returns the last record. Only a game's first record and its last two bear on its summary."""
    first = decode(GameRecord, partition, entries[0])
    if first.seq == 0:
        connection.execute(games.insert(), _new_row(first))
    for entry in entries[-2:]:
        record = decode(GameRecord, partition, entry)
        if record.HasField("closing") and record.events:
            connection.execute(_UPDATE, {"id": entry.key, "winning_seat": record.events[-1].game_ended.ranking[0]})
    return record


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
    }


CATALOGUE = Projection(name="archive", version=1, reads=[GAMES], tables=_TABLES, apply=_apply)
