"""Puts a director's ruling at the start of the `game_over` notices of a game that ended after it.

The ruling and the game's end come from different partitions, in either order, so they are joined when notices are read.
A ruling that is made after the end has only its own notice, and leaves `game_over` as it was.
"""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import JSON, BigInteger, Column, Connection, Table, select

from rentier.notification.notices import Message
from rentier.notification.tables import TABLES
from rentier.platform.runtime.columns import Text
from rentier.records.ids import is_a_rotation
from rentier.v1.notification_service_pb2 import Notice

_rulings = Table(
    "notification_rulings",
    TABLES,
    Column("game_id", Text, primary_key=True),  # without the rotation, for a replay of a duplicate table
    Column("time_ms", BigInteger, primary_key=True, autoincrement=False),
    Column("texts", JSON, nullable=False),  # by player id
)


def unrotated(game_id: str) -> str:
    """The game id without its rotation, which is the same for all games of a duplicate table."""
    return game_id.rpartition("-")[0] if is_a_rotation(game_id) else game_id


def note_ruling(connection: Connection, game_id: str, time_ms: int, messages: Sequence[Message]) -> None:
    key = {"game_id": game_id, "time_ms": time_ms}
    connection.execute(_rulings.delete().filter_by(**key))
    connection.execute(_rulings.insert(), key | {"texts": {each.to.id: each.text for each in messages}})


def add_rulings(connection: Connection, notices: Sequence[Notice]) -> None:
    if not (endings := [notice for notice in notices if notice.kind == "game_over"]):
        return
    ids = {id_ for notice in endings for id_ in (notice.game_id, unrotated(notice.game_id))}
    found = defaultdict(list)
    for row in connection.execute(select(_rulings).where(_rulings.c.game_id.in_(ids))):
        found[unrotated(row.game_id)].append(row)
    for notice in endings:
        table = unrotated(notice.game_id)
        earlier = [
            row for row in found[table] if row.game_id in (table, notice.game_id) and row.time_ms <= notice.time_ms
        ]
        if earlier and (ruling := max(earlier, key=lambda row: row.time_ms).texts.get(notice.player_id)):
            notice.text = f"{ruling} On the board: {notice.text[0].lower()}{notice.text[1:].removesuffix('.')}."
