"""A log that is written by hand, and reading what it leads to."""

from rentier.platform.log import AUCTIONS, GAMES, TOURNAMENTS, owning, partition_of
from rentier.v1 import game_pb2
from rentier.v1.auction_pb2 import AuctionRecord
from rentier.v1.game_pb2 import GameRecord
from rentier.v1.notification_service_pb2 import ReadNoticesRequest
from rentier.v1.tournament_pb2 import TournamentRecord

ANN, BOB, BOT = range(3)
SEATS = [
    {"player_id": "p1", "name": "ann", "control": game_pb2.CONTROL_OUTSIDE},
    {"player_id": "p2", "name": "bob", "control": game_pb2.CONTROL_OUTSIDE},
    {"player_id": "p3", "name": "bot", "control": game_pb2.CONTROL_HOUSE_BOT},
]
ENDING = {"closing": {}, "events": [{"game_ended": {"ranking": [BOB, ANN, BOT], "worth": [3, 2, 1]}}]}


def waiting(seat, deadline_ms=9000, **more):
    return {"waiting": {"kind": game_pb2.DECISION_KIND_ROLL, "seat": seat, "deadline_ms": deadline_ms}, **more}


def terms(sealed=False, **more):
    bidders = [{"seat": seat, "least": 1, "most": 99} for seat in (ANN, BOB, BOT)]
    return {"number": 1, "lot": "LOT_DEED", "sealed": sealed, "bidders": bidders, **more}


def bid(seat, amount=None):
    return {"taken": {"answer": {"seat": seat, "amount": amount}}}


class LogWriter:
    def __init__(self, log):
        self._log, self._lengths, self.now_ms = log, {}, 1000

    async def open(self, event="e", clock=True, **first):
        opening = {"seats": SEATS, "table": {"tournament_id": event}, "clock": {"decision_ms": 500} if clock else None}
        await self.moves({"opening": opening, **first}, event=event)

    async def moves(self, *records, event="e"):
        id_, first = f"{event}-1-1", self._lengths.get(event, 0)
        self._lengths[event] = first + len(records)
        await self._add(GAMES, id_, [GameRecord(game_id=id_, seq=n, **x) for n, x in enumerate(records, first)])

    async def bids(self, *records, event="e"):
        id_ = f"{event}-1-1"
        await self._add(AUCTIONS, id_, [AuctionRecord(game_id=id_, **record) for record in records])

    async def facts(self, *records):
        await self._add(TOURNAMENTS, "e", [TournamentRecord(tournament_id="e", **record) for record in records])

    async def _add(self, topic, key, records):
        for record in records:
            record.time_ms = self.now_ms
        async with owning(self._log, partition_of(self._log, topic, key)) as appender:
            await appender.append([(key, record.SerializeToString()) for record in records], b"")


async def read(service, cursor="", page_size=0, as_of="", **wanted):
    return await service.read_notices(
        ReadNoticesRequest(filter=wanted, cursor=cursor, page_size=page_size, as_of=as_of)
    )


async def told(service, *fields, **wanted):
    return [tuple(getattr(notice, field) for field in fields) for notice in (await read(service, **wanted)).notices]
