"""Derives every player's notices from the log, and stores them in the inbox table."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any

from sqlalchemy import Connection, bindparam

from rentier.notification import from_games, from_tournaments
from rentier.notification.cursors import TOPICS, source_of
from rentier.notification.from_auctions import Bids
from rentier.notification.notices import EVERYBODY, KINDS, PROMPT_KINDS, RecordMessages, place_of
from rentier.notification.tables import TABLES, fronts, inbox
from rentier.platform.log import AUCTIONS, GAMES, TOURNAMENTS, EntryBatch, Partition
from rentier.platform.runtime.projector import Projection
from rentier.records.ids import ladder_of
from rentier.text.words import fold

_INSERT = inbox.insert()
_MOVE_FRONT = fronts.update().where(fronts.c.source == bindparam("of"))
_NUMBERS = {kind: number for number, kind in enumerate(KINDS)}


def inbox_projection() -> Projection:
    bids = Bids()
    readers = {TOURNAMENTS: from_tournaments.messages_in, GAMES: from_games.messages_in, AUCTIONS: bids.messages_in}

    def apply(connection: Connection, batch: EntryBatch) -> bool:
        found = readers[batch.partition.topic](connection, _without_matches(batch))
        return _store(connection, source_of(batch.partition), found)

    return Projection(
        name="notification",
        version=9,
        reads=TOPICS,
        tables=TABLES,
        apply=apply,
        awaits=lambda connection, batch: bids.awaits(connection, _without_matches(batch)),
        note_imported=_note_imported,
        gap_s=0.25,  # short, because streams of notices wait for it
    )


def _without_matches(batch: EntryBatch) -> EntryBatch:
    """Nobody reads the notices of a ladder's programs, and they would flood an operator's inbox and webhooks."""
    unwanted = set(filter(ladder_of, set(map(attrgetter("key"), batch.entries))))
    return batch._replace(entries=[each for each in batch.entries if each.key not in unwanted]) if unwanted else batch


def _note_imported(connection: Connection, partition: Partition, offsets: Sequence[int]) -> None:
    caused = inbox.c.source == source_of(partition), inbox.c.place.between(bindparam("first"), bindparam("last"))
    runs = ([offset for _, offset in run] for _, run in groupby(enumerate(offsets), lambda pair: pair[1] - pair[0]))
    places = [{"first": place_of(run[0]), "last": place_of(run[-1] + 1) - 1} for run in runs]
    connection.execute(inbox.update().where(*caused).values(imported=True), places)


def _store(connection: Connection, source: int, found: Iterable[RecordMessages]) -> bool:
    causes = [cause for cause in found if cause.messages]
    if causes:
        front = place_of(causes[-1].offset) + causes[-1].first_number + len(causes[-1].messages)
        if not connection.execute(_MOVE_FRONT, {"of": source, "place": front}).rowcount:
            connection.execute(fronts.insert(), {"source": source, "place": front})
    if rows := list(_rows(source, causes)):
        connection.execute(_INSERT, rows)
    return bool(rows)


def _rows(source: int, causes: Iterable[RecordMessages]) -> Iterator[dict[str, Any]]:
    for cause in causes:
        first_place = place_of(cause.offset) + cause.first_number
        for place, (player, kind, text, deadline_ms) in enumerate(cause.messages, start=first_place):
            if kind == "your_turn" and cause.turn_is_over:
                continue
            yield {
                "source": source,
                "place": place,
                "tournament_id": cause.tournament_id,
                "player_id": player.id,
                "folded_name": None if kind in PROMPT_KINDS or player == EVERYBODY else fold(player.name),
                "kind": _NUMBERS[kind],
                "time_ms": cause.time_ms,
                "game_id": cause.game_id,
                "seq": cause.seq,
                "deadline_ms": deadline_ms,
                "text": text,
                "imported": False,
            }
