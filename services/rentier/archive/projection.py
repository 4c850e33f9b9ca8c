"""Derives each game's summary, its lapses, and the offset ranges of the log that hold its records."""

from itertools import chain
from typing import Any

from sqlalchemy import Connection, bindparam

from rentier.archive.lapses import add_lapses
from rentier.archive.tables import TABLES, games, offset_ranges, seats
from rentier.platform.log import GAMES, EntryBatch
from rentier.platform.runtime.game_runs import runs_in, skimmed
from rentier.platform.runtime.projector import Projection
from rentier.platform.runtime.reading import decode
from rentier.v1.game_pb2 import GameRecord

_UPDATE = games.update().where(games.c.game_id == bindparam("id"))


def _apply(connection: Connection, batch: EntryBatch) -> None:
    spans: dict[str, dict[str, Any]] = {}
    progress: dict[str, GameRecord] = {}
    lapsed, begun, winners = [], [], []
    for entry in chain.from_iterable(map(skimmed, runs_in(batch))):
        record = progress[entry.key] = decode(GameRecord, batch.partition, entry)
        span = spans.get(entry.key) or spans.setdefault(entry.key, {"start": entry.offset, "first_seq": record.seq})
        span["stop"] = entry.offset + 1
        if record.lapses:
            lapsed.append(record)
        if record.seq == 0:
            begun.append(_new_row(record))
        elif record.HasField("closing") and record.events:
            winners.append({"id": entry.key, "winning_seat": record.events[-1].game_ended.ranking[0]})
    seated = [{"player_id": each, "game_id": row["game_id"]} for row in begun for each in set(row["player_ids"])]
    for statement, rows in ((games.insert(), begun), (seats.insert(), seated), (_UPDATE, winners)):
        if rows:
            connection.execute(statement, rows)
    add_lapses(connection, lapsed)
    if spans:
        connection.execute(offset_ranges.insert(), [span | {"game_id": game_id} for game_id, span in spans.items()])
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
        "player_ids": [seat.player_id for seat in first.opening.seats],
        "started_ms": first.time_ms,
        "records": 0,
        "finished": False,
        "private": first.opening.private,
    }


ARCHIVE = Projection(name="archive", version=3, reads=[GAMES], tables=TABLES, apply=_apply, gap_s=3)
