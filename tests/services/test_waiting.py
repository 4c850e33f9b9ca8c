"""A host that lacks what a game needs, or has a slow bot, holds up nothing else and loses nothing."""

import asyncio
from dataclasses import replace
from itertools import count

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from rentier.audit.game import audit_entries
from rentier.bots.roster import load_roster
from rentier.game import scheduler, setup
from rentier.platform.log import AUCTIONS, GAMES, sqlite
from rentier.records.keys import HostKey
from rentier.tournament.creation import new_with_field
from rentier.v1.auction_pb2 import AuctionRecord
from rentier.v1.game_pb2 import CONTROL_REGISTERED_BOT
from tests.support.games import records_of
from tests.support.hosting import application, in_background, result_of, streams, until


def hold_up_bids(services, monkeypatch):
    """The bids that the game service sends are kept in the list that this returns."""
    held = []

    async def hold(request):
        held.append(request)
        await asyncio.Future()

    monkeypatch.setattr(services.auction, "submit", hold)
    return held


@pytest.mark.long
@pytest.mark.parametrize("lack", ["bot", "key", "release"])
@pytest.mark.parametrize("stage", ["seated", "at an auction"])
async def test_a_game_waits_for_a_host_that_can_play_it(make_services, log, monkeypatch, caplog, lack, stage):
    roster = load_roster()
    roster["mine"] = replace(roster["random"], name="mine")
    request = application(4, rounds=1, bots=["mine"])
    for seat in request.entrants:
        seat.control, seat.bot_hash = CONTROL_REGISTERED_BOT, roster["mine"].code_hash
    able, held = make_services(roster), []
    if stage == "seated":
        async with in_background(*map(able.tournament.writers[0].own, range(log.partition_count))):
            await able.tournament.open_tournament(request)
    else:
        held = hold_up_bids(able, monkeypatch)
        async with able.running():
            await able.tournament.open_tournament(request)
            await until(lambda: streams(log, AUCTIONS))
    before = await streams(log, GAMES)

    with monkeypatch.context() as patch:
        if lack == "release":
            patch.setattr(setup, "FORMAT_VERSION", 0)
        keys = {"keys": [HostKey(Ed25519PrivateKey.generate())]} if lack == "key" else {}
        for visit in range(2):
            unable = make_services(None if lack == "bot" else roster, **keys)
            async with unable.running():
                while held:  # the auction closes while its game cannot be played
                    await unable.auction.submit(held.pop())

                async def has_noted():
                    return any(key.startswith("?") for key in await streams(log, GAMES))

                await until(has_noted)
                if lack != "release":
                    assert (await result_of(unable.tournament, application(2, rounds=1, seed=str(visit))))[1][0].ranking
    game_id = f"{new_with_field(request).tournament_id}-1-1"
    assert (await streams(log, GAMES)).get(game_id) == before.get(game_id)
    assert "wait for a host with" in caplog.text

    for _ in range(2):
        able = make_services(roster)
        async with able.running():
            assert (await result_of(able.tournament, request))[1][0].ranking
    entries = (await streams(log, GAMES))[game_id]
    assert audit_entries(entries, game_id).ok
    closed = [
        step
        for step in map(AuctionRecord.FromString, (await streams(log, AUCTIONS))[game_id])
        if step.HasField("closed")
    ]
    assert len(closed) == sum(record.command.HasField("close_auction") for record in records_of(entries))


async def test_slow_bots_are_committed_a_few_moves_at_a_time(make_services, monkeypatch):
    ticks, sizes, append = count(step=30), [], sqlite._Appender.append

    async def counting(self, entries, bookmark):
        sizes.extend([len(entries)] if self._partition.topic == GAMES else [])
        return await append(self, entries, bookmark)

    monkeypatch.setattr(scheduler, "steady_clock", ticks.__next__)  # so each move seems to take 30 ms
    monkeypatch.setattr(sqlite._Appender, "append", counting)
    services = make_services()
    async with services.running():
        await result_of(services.tournament, application(4, rounds=1, bots=["buyer"], max_rounds=10))
    assert sum(sizes) > 80
    assert max(sizes) <= 6
