"""A director's latest word on each game, which every notice of that game's end has to carry.

A game's end and a ruling on it come from different partitions, in either order, so they are joined when read.
"""

from collections.abc import Sequence

from sqlalchemy import JSON, Column, Connection, Table, select

from rentier.notification.notices import Message
from rentier.notification.tables import TABLES
from rentier.platform.runtime.columns import Text
from rentier.records.ids import is_a_rotation
from rentier.v1.notification_service_pb2 import Notice

_rulings = Table(
    "notification_rulings",
    TABLES,
    Column("game_id", Text, primary_key=True),  # without the rotation, for a replay of a duplicate table
    Column("texts", JSON, nullable=False),  # by player id
)


def unrotated(game_id: str) -> str:
    """The same for all games of a duplicate table."""
    return game_id.rpartition("-")[0] if is_a_rotation(game_id) else game_id


def note_ruling(connection: Connection, game_id: str, told: Sequence[Message]) -> None:
    connection.execute(_rulings.delete().where(_rulings.c.game_id == game_id))
    connection.execute(_rulings.insert(), {"game_id": game_id, "texts": {each.to.id: each.text for each in told}})


def add_rulings(connection: Connection, notices: Sequence[Notice]) -> None:
    if not (endings := [notice for notice in notices if notice.kind == "game_over"]):
        return
    ids = {id_ for notice in endings for id_ in (notice.game_id, unrotated(notice.game_id))}
    found = {row.game_id: row.texts for row in connection.execute(select(_rulings).where(_rulings.c.game_id.in_(ids)))}
    for notice in endings:
        texts = found.get(unrotated(notice.game_id)) or found.get(notice.game_id, {})
        if ruling := texts.get(notice.player_id):
            notice.text = f"{ruling} On the board: {notice.text[0].lower()}{notice.text[1:].removesuffix('.')}."
