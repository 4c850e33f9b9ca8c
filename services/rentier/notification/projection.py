"""Derives every player's notices from the log, and stores them in the inbox table."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from sqlalchemy import Connection, bindparam

from rentier.notification import from_games, from_tournaments
from rentier.notification.from_auctions import Bids
from rentier.notification.notices import EVERYBODY, KINDS, PROMPT_KINDS, RecordMessages, place_of
from rentier.notification.tables import TABLES, fronts, inbox
from rentier.platform.log import AUCTIONS, GAMES, TOURNAMENTS, EntryBatch, Partition
from rentier.platform.runtime.projector import Projection
from rentier.text.words import fold

# Cursors and the ids of notices depend on this order.
_TOPICS = (TOURNAMENTS, GAMES, AUCTIONS)


def inbox_projection() -> Projection:
    bids = Bids()
    readers = {TOURNAMENTS: from_tournaments.messages_in, GAMES: from_games.messages_in, AUCTIONS: bids.messages_in}

    def apply(connection: Connection, batch: EntryBatch) -> bool:
        return _store(connection, _source_of(batch.partition), readers[batch.partition.topic](connection, batch))

    return Projection(
        name="notification",
        version=6,
        reads=_TOPICS,
        tables=TABLES,
        apply=apply,
        awaits=bids.awaits,
        note_imported=_note_imported,
        gap_s=0.25,  # short, because streams of notices wait for it
    )


def topic_of(source: int) -> str:
    return _TOPICS[source % len(_TOPICS)]


def _source_of(partition: Partition) -> int:
    return partition.number * len(_TOPICS) + _TOPICS.index(partition.topic)


def _note_imported(connection: Connection, partition: Partition, offsets: Sequence[int]) -> None:
    caused = inbox.c.source == _source_of(partition), inbox.c.place.between(bindparam("first"), bindparam("last"))
    runs = ([offset for _, offset in run] for _, run in groupby(enumerate(offsets), lambda pair: pair[1] - pair[0]))
    places = [{"first": place_of(run[0]), "last": place_of(run[-1] + 1) - 1} for run in runs]
    connection.execute(inbox.update().where(*caused).values(imported=True), places)


def _store(connection: Connection, source: int, found: Iterator[RecordMessages]) -> bool:
    rows = [row for cause in found for row in _rows(source, cause)]
    if rows:
        connection.execute(inbox.insert(), rows)
        connection.execute(fronts.delete().where(fronts.c.source == source))
        connection.execute(fronts.insert(), {"source": source, "place": rows[-1]["place"] + 1})
    return bool(rows)


def _rows(source: int, cause: RecordMessages) -> Iterator[dict[str, Any]]:
    for place, (player, kind, text, deadline_ms) in enumerate(cause.messages, start=place_of(cause.offset)):
        yield {
            "source": source,
            "place": place,
            "tournament_id": cause.tournament_id,
            "player_id": player.id,
            "folded_name": None if kind in PROMPT_KINDS or player == EVERYBODY else fold(player.name),
            "kind": KINDS.index(kind),
            "time_ms": cause.time_ms,
            "game_id": cause.game_id,
            "seq": cause.seq,
            "deadline_ms": deadline_ms,
            "text": text,
            "imported": False,
        }
