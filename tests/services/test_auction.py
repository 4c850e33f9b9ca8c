import asyncio
from contextlib import asynccontextmanager

from rentier.auction.service import AuctionService
from rentier.platform.log import AUCTIONS, GAMES, partition_of
from rentier.v1 import events_pb2
from rentier.v1.auction_pb2 import AuctionRecord
from rentier.v1.auction_service_pb2 import SubmitRequest
from rentier.v1.game_pb2 import DECISION_KIND_AUCTION, GameRecord
from tests.support.hosting import in_background, streams
from tests.support.log_contract import owning


@asynccontextmanager
async def serving(log):
    service = AuctionService(log, lambda: 1)
    async with in_background(service.writers[0].own(partition_of(log, AUCTIONS, "g").number)):
        yield service


async def open_auction(log, number=1, sealed=True):
    bidders = [{"seat": seat, "least": 1, "most": 100} for seat in (0, 1)]
    terms = {"number": number, "lot": events_pb2.LOT_DEED, "square": 1, "sealed": sealed, "bidders": bidders}
    record = GameRecord(game_id="g", events=[{"auction_opened": terms}], waiting={"kind": DECISION_KIND_AUCTION})
    async with owning(log, partition_of(log, GAMES, "g")) as appender:
        await appender.append([("g", record.SerializeToString())], b"")


async def bid(service, seat, amount, command_id="", number=1):
    submission = {"command_id": command_id or f"{amount}", "answer": {"seat": seat, "amount": amount}}
    [reply] = (await service.submit(SubmitRequest(game_id="g", number=number, submissions=[submission]))).replies
    return reply.refusal_code


async def results(log):
    records = map(AuctionRecord.FromString, (await streams(log, AUCTIONS))["g"])
    return [(r.closed.winner, r.closed.price, len(r.closed.taken)) for r in records if r.HasField("closed")]


async def test_a_sealed_auction_survives_a_restart_and_counts_a_repeated_bid_once(log):
    await open_auction(log)
    async with serving(log) as service:
        assert await bid(service, 0, 30) == ""
    async with serving(log) as service:
        assert await bid(service, 0, 30) == ""
        assert await bid(service, 0, 99) == "already_answered"
        assert await bid(service, 1, 101) == "bid_too_high"
        assert await bid(service, 1, 80) == ""
    assert await results(log) == [(1, 31, 2)]


async def test_an_auction_opens_though_other_records_of_the_game_follow_it_at_once(log):
    await open_auction(log)
    paused = GameRecord(game_id="g", waiting={"kind": DECISION_KIND_AUCTION}).SerializeToString()
    async with owning(log, partition_of(log, GAMES, "g")) as appender:
        await appender.append([("g", paused), ("g", b"\xff")], b"")
    async with serving(log) as service:
        assert await asyncio.gather(bid(service, 0, 5), bid(service, 1, None)) == ["", ""]
    assert await results(log) == [(0, 1, 2)]


async def test_of_two_equal_open_bids_at_once_one_is_refused(log):
    await open_auction(log, sealed=False)
    async with serving(log) as service:
        assert await asyncio.gather(bid(service, 0, 10), bid(service, 1, 10)) == ["", "bid_too_low"]
        assert await bid(service, 1, None) == ""
    assert await results(log) == [(0, 10, 2)]


async def test_a_late_bid_never_lands_on_the_next_lot(log):
    await open_auction(log)
    async with serving(log) as service:
        await asyncio.gather(bid(service, 0, None), bid(service, 1, None))
        await open_auction(log, number=2)
        assert await bid(service, 0, 50, number=1) == "auction_closed"
        assert await asyncio.gather(bid(service, 0, 5, number=2), bid(service, 1, None, number=2)) == ["", ""]
    assert await results(log) == [(-1, 0, 2), (0, 1, 2)]
