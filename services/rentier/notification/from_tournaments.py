"""The notices that come from tournaments: tables, byes, acts, results, and events that are called off."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from sqlalchemy import Connection, select

from rentier.notification import from_acts, notices
from rentier.notification.entrants import count_entrants, entrants_of, note_entrants, note_seatings
from rentier.notification.notices import EVERYBODY, Message, RecordMessages
from rentier.notification.tables import lone_events
from rentier.platform.log import EntryBatch
from rentier.platform.runtime.reading import decode
from rentier.records.ids import SINGLE
from rentier.v1.tournament_pb2 import TournamentRecord

# A row for each of more entrants would make one transaction hold up the games.
MOST_CALLED_OFF_ONE_BY_ONE = 1000

_Run = Sequence[tuple[int, TournamentRecord]]
"""Records of one tournament and one kind that follow each other, each with its offset."""


def messages_in(connection: Connection, batch: EntryBatch) -> Iterator[RecordMessages]:
    """A large event's entries, tables and placings come in runs, and each run costs one statement."""
    in_batch = lone_events.c.tournament_id.in_({entry.key for entry in batch.entries})
    lone = set(connection.scalars(select(lone_events.c.tournament_id).where(in_batch)))
    records = [(entry.offset, decode(TournamentRecord, batch.partition, entry)) for entry in batch.entries]
    for (id_, fact), group in groupby(records, lambda each: (each[1].tournament_id, each[1].WhichOneof("fact"))):
        run = list(group)
        match fact:
            case "opening" if run[0][1].opening.terms.format == SINGLE:
                connection.execute(lone_events.insert(), {"tournament_id": id_})
                lone.add(id_)
            case "entered":
                note_entrants(connection, id_, [(offset, record.entered.entrant) for offset, record in run])
            case "table_seated":
                note_seatings(connection, [record.table_seated for _, record in run])
                for offset, record in run:
                    messages = list(notices.of_seating(record.table_seated, id_ in lone))
                    yield _told(offset, record, messages, record.table_seated.game_id)
            case "act":
                for offset, record in run:
                    game_id, messages = from_acts.messages_of(connection, record, id_ in lone)
                    yield _told(offset, record, messages, game_id)
            case "bye":
                for offset, record in run:
                    players = entrants_of(connection, id_, record.bye.player_id)
                    yield _told(offset, record, [notices.of_bye(player) for player in players])
            case "placed" if id_ not in lone:
                yield from _of_placings(connection, id_, run)
            case "closing" if run[0][1].closing.cancel_reason:
                yield _of_calling_off(connection, *run[0], id_ in lone)


def _told(offset: int, record: TournamentRecord, messages: Sequence[Message], game_id: str = "") -> RecordMessages:
    return RecordMessages(offset, record.time_ms, messages, record.tournament_id, game_id)


def _of_placings(connection: Connection, tournament_id: str, run: _Run) -> Iterator[RecordMessages]:
    found = entrants_of(connection, tournament_id, *(record.placed.player_id for _, record in run))
    players = {player.id: player for player in found}
    for offset, record in run:
        if player := players.get(record.placed.player_id):
            yield _told(offset, record, [notices.of_placing(record.placed, player)])


def _of_calling_off(connection: Connection, offset: int, record: TournamentRecord, lone: bool) -> RecordMessages:
    """A notice for everybody takes the last entrant's place, so no cursor depends on which way it is stored."""
    count = count_entrants(connection, record.tournament_id)
    players = entrants_of(connection, record.tournament_id) if count <= MOST_CALLED_OFF_ONE_BY_ONE else [EVERYBODY]
    messages = [notices.of_calling_off(record.closing.cancel_reason, lone, player) for player in players]
    return _told(offset, record, messages)._replace(first_number=count - len(players))
