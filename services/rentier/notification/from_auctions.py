"""The notice that comes from bids: `outbid`, in an open auction."""

from collections.abc import Iterator, Mapping

from sqlalchemy import Connection, bindparam, select

from rentier.notification import notices
from rentier.notification.game_terms import GameTerms
from rentier.notification.notices import RecordMessages
from rentier.notification.tables import games
from rentier.platform.log import AUCTIONS, GAMES, EntryBatch, Partition
from rentier.platform.runtime.reading import decode
from rentier.reports.story.money import Money
from rentier.rules.events import BANK
from rentier.v1.auction_pb2 import AuctionRecord

_THESE = games.c.game_id.in_(bindparam("ids", expanding=True))
_KNOWN = select(games.c.game_id).where(_THESE)
_LOAD = select(games.c.game_id, games.c.terms, games.c.leader).where(_THESE)
_SAVE = games.update().where(games.c.game_id == bindparam("id"))
_MOST_REMEMBERED = 10_000


class Bids:
    """A bid names only a seat. Who sits there is in the game's first record, on another topic."""

    def __init__(self) -> None:
        self._untimed: set[str] = set()  # games that wait for nobody, which never changes

    def awaits(self, connection: Connection, batch: EntryBatch) -> Partition | None:
        ids = self._maybe_timed(batch) if batch.partition.topic == AUCTIONS else set()
        if ids and ids - set(connection.scalars(_KNOWN, {"ids": list(ids)})):
            return Partition(GAMES, batch.partition.number)
        return None

    def messages_in(self, connection: Connection, batch: EntryBatch) -> Iterator[RecordMessages]:
        ids = self._maybe_timed(batch)
        rows = connection.execute(_LOAD, {"ids": list(ids)}).all() if ids else ()
        timed = {row.game_id: terms for row in rows if (terms := GameTerms(*row.terms)).timed_seats}
        if len(self._untimed) >= _MOST_REMEMBERED:
            self._untimed.clear()
        self._untimed |= ids - timed.keys()
        if timed:
            yield from _higher_bids(connection, batch, timed, {x.game_id: x.leader for x in rows if x.game_id in timed})

    def _maybe_timed(self, batch: EntryBatch) -> set[str]:
        return {entry.key for entry in batch.entries} - self._untimed


def _higher_bids(
    connection: Connection, batch: EntryBatch, timed: Mapping[str, GameTerms], leaders: dict[str, int | None]
) -> Iterator[RecordMessages]:
    for entry in batch.entries:
        if (game := timed.get(entry.key)) is None:
            continue
        record, leader = decode(AuctionRecord, batch.partition, entry), leaders[entry.key]
        terms, bid = record.opened, record.taken.answer
        if record.HasField("opened"):
            leaders[entry.key] = None if terms.sealed else terms.builder if terms.HasField("builder") else BANK
        elif leader is not None and bid.HasField("amount"):
            leaders[entry.key] = bid.seat
            if leader in game.timed_seats:
                amount = Money(*game.money).exact(bid.amount)
                told = notices.of_higher_bid(game.at(leader), game.at(bid.seat), amount)
                yield RecordMessages(entry.offset, record.time_ms, [told], game.tournament_id, entry.key)
    connection.execute(_SAVE, [{"id": game_id, "leader": leader} for game_id, leader in leaders.items()])
