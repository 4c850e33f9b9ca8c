"""The notices that come from tournaments: tables, byes, acts, results, and events that are called off."""

from collections.abc import Iterable, Iterator

from sqlalchemy import Connection, select

from rentier.notification import from_acts, notices
from rentier.notification.entrants import entrants_of, note_entrant, note_seating
from rentier.notification.notices import Message, RecordMessages
from rentier.notification.tables import lone_events
from rentier.platform.log import EntryBatch
from rentier.platform.runtime.reading import decode
from rentier.records.ids import SINGLE
from rentier.v1.tournament_pb2 import TournamentRecord


def messages_in(connection: Connection, batch: EntryBatch) -> Iterator[RecordMessages]:
    in_batch = lone_events.c.tournament_id.in_({entry.key for entry in batch.entries})
    lone = set(connection.scalars(select(lone_events.c.tournament_id).where(in_batch)))
    for entry in batch.entries:
        id_, record = entry.key, decode(TournamentRecord, batch.partition, entry)
        if record.opening.terms.format == SINGLE:
            connection.execute(lone_events.insert(), {"tournament_id": id_})
            lone.add(id_)
        elif record.HasField("entered"):
            note_entrant(connection, id_, record.entered.entrant, entry.offset)
        else:
            game_id, messages = _messages_of(connection, record, id_ in lone)
            yield RecordMessages(entry.offset, record.time_ms, messages, id_, game_id)


def _messages_of(connection: Connection, record: TournamentRecord, lone: bool) -> tuple[str, Iterable[Message]]:
    """The game that the record is about, if any, and the messages."""
    id_ = record.tournament_id
    if record.HasField("table_seated"):
        note_seating(connection, record.table_seated)
        return record.table_seated.game_id, notices.of_seating(record.table_seated, lone)
    if record.HasField("act"):
        return from_acts.messages_of(connection, record, lone)
    if record.HasField("bye"):
        return "", map(notices.of_bye, entrants_of(connection, id_, record.bye.player_id))
    if record.HasField("placed") and not lone:
        players = entrants_of(connection, id_, record.placed.player_id)
        return "", [notices.of_placing(record.placed, player) for player in players]
    if reason := record.closing.cancel_reason:
        return "", [notices.of_calling_off(reason, lone, player) for player in entrants_of(connection, id_)]
    return "", ()
