"""A record that cannot be read holds up its own game or tournament, and nothing else."""

import asyncio
from types import SimpleNamespace

import pytest

from rentier.auction import handler as auction_handler
from rentier.errors import DamagedLogError
from rentier.platform.log import AUCTIONS, GAMES, TOURNAMENTS, partition_of
from rentier.platform.runtime.reading import readable
from rentier.tournament.creation import new_with_field
from rentier.v1.archive_service_pb2 import ListGamesRequest, ReadGameRequest
from rentier.v1.auction_pb2 import AuctionRecord
from rentier.v1.tournament_service_pb2 import GetTournamentRequest
from tests.support.hosting import application, result_of, streams, until
from tests.support.log_contract import owning


async def spoil(log, topic, key):
    async with owning(log, partition_of(log, topic, key)) as appender:
        return await appender.append([(key, b"\xff")], await appender.bookmark()) - 1


async def begin(services, log, request):
    """Returns the id of a game in play."""
    async with services.running():
        await services.tournament.open_tournament(request)
        while not (games := await streams(log, GAMES)):  # noqa: ASYNC110
            await asyncio.sleep(0)
    return next(iter(games))


async def test_a_spoilt_game_is_void_and_its_tournament_ends(make_services, log, caplog):
    game_id = await begin(make_services(), log, request := application())
    offset = await spoil(log, GAMES, game_id)
    services = make_services()
    async with services.running():
        _, tables = await result_of(services.tournament, request)
    place = f"offset {offset} of {partition_of(log, GAMES, game_id)}"
    assert {table.game_id: table.void_reason for table in tables if not table.ranking} == {
        game_id: f"the record at {place} cannot be read"
    }
    assert place in caplog.text
    assert list((await services.archive.list_games(ListGamesRequest())).damaged) == [game_id]
    with pytest.raises(DamagedLogError, match=place):
        await services.archive.read_game(ReadGameRequest(game_id=game_id))


async def test_a_spoilt_tournament_stops_and_others_on_its_partition_do_not(make_services, log):
    await begin(make_services(), log, request := application())
    spoilt = new_with_field(request).tournament_id
    await spoil(log, TOURNAMENTS, spoilt)
    others = (application(4, seed=str(seed)) for seed in range(99))
    place = partition_of(log, TOURNAMENTS, spoilt)
    neighbour = next(
        each for each in others if partition_of(log, TOURNAMENTS, new_with_field(each).tournament_id) == place
    )
    services = make_services()
    async with services.running():
        assert len((await result_of(services.tournament, neighbour))[0]) == 4
    with pytest.raises(DamagedLogError, match=f"of {place} cannot be read"):
        await services.tournament.get_tournament(GetTournamentRequest(tournament_id=spoilt))


@pytest.mark.parametrize("opening_survives", [True, False])
async def test_a_spoilt_auction_goes_on_if_it_can_and_else_halts_its_game(
    make_services, log, monkeypatch, opening_survives
):
    async def never(*_):
        await asyncio.Future()

    first, request = make_services(), application(2, rounds=1, bots=["random"])
    monkeypatch.setattr(first.auction, "submit", never)
    async with first.running():
        await first.tournament.open_tournament(request)
        [(game_id, [opening])] = (await until(lambda: streams(log, AUCTIONS))).items()
    await spoil(log, AUCTIONS, game_id)
    if not opening_survives:
        parse = AuctionRecord.FromString
        spoilt = SimpleNamespace(FromString=lambda value: parse(b"\xff" if value == opening else value))
        monkeypatch.setattr(
            auction_handler, "readable", lambda kind, page: readable(spoilt if kind is AuctionRecord else kind, page)
        )
    services = make_services()
    async with services.running():
        _, [table] = await result_of(services.tournament, request)
    assert bool(table.ranking) == opening_survives
    assert ("the auction service refuses the bids" in table.void_reason) != opening_survives


async def test_nothing_depends_on_what_follows_a_seal(services, log):
    async with services.running():
        result = await result_of(services.tournament, request := application(2, rounds=1))
    game_id = result[1][0].game_id
    entries = (await streams(log, GAMES))[game_id]
    await spoil(log, GAMES, game_id)
    await spoil(log, TOURNAMENTS, new_with_field(request).tournament_id)
    async with services.running():
        assert await result_of(services.tournament, request) == result
    assert (await services.archive.read_game(ReadGameRequest(game_id=game_id))).entries == entries
