"""The notices that come from tournaments: tables, results, and events that are called off."""

from collections.abc import Iterator

from sqlalchemy import Connection, select

from rentier.log import Page
from rentier.notification import notices
from rentier.notification.notices import News, Player
from rentier.notification.tables import entrants, lone_events
from rentier.records.ids import SINGLE
from rentier.runtime.reading import decode
from rentier.v1.tournament_pb2 import TournamentRecord


def news_in(connection: Connection, page: Page) -> Iterator[News]:
    met = lone_events.c.tournament_id.in_({entry.key for entry in page.entries})
    lone = set(connection.scalars(select(lone_events.c.tournament_id).where(met)))
    for entry in page.entries:
        id_, record = entry.key, decode(TournamentRecord, page.partition, entry)
        if record.opening.terms.format == SINGLE:
            connection.execute(lone_events.insert(), {"tournament_id": id_})
            lone.add(id_)
        elif record.HasField("entered"):
            entrant = record.entered.entrant
            row = {"tournament_id": id_, "player_id": entrant.player_id, "name": entrant.name}
            connection.execute(entrants.insert(), row)
        elif record.HasField("table_seated"):
            seated = record.table_seated
            yield News(entry.offset, record.time_ms, notices.of_seating(seated, id_ in lone), id_, seated.game_id)
        elif record.HasField("placed") and id_ not in lone:
            players = _entrants(connection, id_, record.placed.player_id)
            yield News(entry.offset, record.time_ms, [notices.of_placing(record.placed, p) for p in players], id_)
        elif reason := record.closing.cancel_reason:
            messages = [notices.of_calling_off(reason, id_ in lone, player) for player in _entrants(connection, id_)]
            yield News(entry.offset, record.time_ms, messages, id_)


def _entrants(connection: Connection, tournament_id: str, only: str | None = None) -> list[Player]:
    query = select(entrants.c.player_id, entrants.c.name).where(entrants.c.tournament_id == tournament_id)
    query = query.order_by(entrants.c.player_id) if only is None else query.where(entrants.c.player_id == only)
    return [Player(*row) for row in connection.execute(query)]
