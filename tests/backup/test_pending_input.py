"""Whatever a service had yet to react to at the backup, it reacts to once after the restore, on any partitions."""

import asyncio
import random
from contextlib import suppress

import pytest

from rentier.game.handler import GameHandler
from rentier.platform.log import AUCTIONS, AUDITS, GAMES, TOPICS, TOURNAMENTS, partitions_of
from rentier.records.chain import is_seal
from rentier.v1.auction_pb2 import AuctionRecord
from rentier.v1.game_pb2 import GameRecord
from rentier.v1.tournament_service_pb2 import DirectRequest
from tests.backup.moving import hosting, moved, opens_an_auction, own_streams, until_last
from tests.support.hosting import application, audit_stored, result_of, streams, until

REQUEST = application(entrants=12, rounds=2, max_rounds=6, bots=("random", "cautious", "trader"))


async def opened(folder):
    async with hosting(folder, "tournament") as services:
        return (await services.tournament.open_tournament(REQUEST)).tournament_id


async def act(folder, id_, **fields):
    async with hosting(folder, "tournament") as services:
        await services.tournament.direct(DirectRequest(tournament_id=id_, act={"by": "Dee", "why": "So."} | fields))


async def outcome(folder, id_):
    """The result, each game's moves, every step of every auction, and how often each game was certified."""
    async with hosting(folder) as services:
        result = await result_of(services.tournament, REQUEST)
        report = await audit_stored(services, id_)
        games, auctions, audits = [await own_streams(services, topic) for topic in (GAMES, AUCTIONS, AUDITS)]
    assert report.ok, report
    records = {key: map(GameRecord.FromString, values) for key, values in games.items()}
    moves = {key: [(x.seat, x.command, x.events) for x in each if x.events] for key, each in records.items()}
    steps = {key: map(AuctionRecord.FromString, values) for key, values in auctions.items()}
    bids = {key: [(x.number, x.opened, x.taken, x.closed) for x in each] for key, each in steps.items()}
    return (result, moves, bids, {key: len(values) for key, values in audits.items()}), report


@pytest.fixture
async def undisturbed(tmp_path):
    folder = tmp_path / "undisturbed"
    return (await outcome(folder, await opened(folder)))[0]


async def test_a_tournament_that_is_moved_at_each_step_ends_as_if_undisturbed(tmp_path, undisturbed, monkeypatch):
    id_ = await opened(folder := tmp_path / "data")

    async with hosting(folder := await moved(folder, 3), "game") as services:  # seated, and not begun
        await until_last(services, GAMES, 3, opens_an_auction)

    async def never_read_auctions(handler, batch, prepare=GameHandler.prepare):
        await (asyncio.Future() if batch.partition.topic == AUCTIONS and batch.entries else prepare(handler, batch))

    with monkeypatch.context() as patched:
        patched.setattr(GameHandler, "prepare", never_read_auctions)
        async with hosting(folder := await moved(folder, 1), "game", "auction") as services:  # auctions to be opened
            await until_last(services, AUCTIONS, 3, lambda entry: AuctionRecord.FromString(entry).HasField("closed"))
    async with hosting(folder := await moved(folder, 5), "game", "auction") as services:  # their results unread
        await until_last(services, GAMES, 3, is_seal)
    async with hosting(folder := await moved(folder, 2), "bank") as services:  # sealed, and not certified
        await until_last(services, AUDITS, 3)

    found, report = await outcome(await moved(folder, 7), id_)  # certified, and not counted
    assert found == undisturbed
    assert sum(note.startswith("It was restored in record") for note in report.notes) == 5
    restores = [sum(note.startswith("The game was restored") for note in game.notes) for game in report.games]
    assert sorted(restores) == [0, 0, 0, 2, 2, 2]
    assert all(any(note.startswith("It began after") for note in game.notes) for game in report.games)


@pytest.mark.long
@pytest.mark.parametrize("seed", range(3))
async def test_so_does_one_that_is_moved_at_random_moments(tmp_path, undisturbed, seed):
    chance, id_ = random.Random(seed), await opened(folder := tmp_path / "data")
    for _ in range(15):
        async with hosting(folder, "game", *chance.sample(["auction", "bank", "tournament"], 2)) as services:
            partitions = partitions_of(services.log, *TOPICS)
            wanted = sum((await services.log.ends(partitions)).values()) + chance.randrange(1, 120)
            with suppress(TimeoutError):
                async with asyncio.timeout(0.3):
                    while sum((await services.log.ends(partitions)).values()) < wanted:  # noqa: ASYNC110
                        await asyncio.sleep(0)
        folder = await moved(folder, chance.randrange(1, 7))
    assert (await outcome(folder, id_))[0] == undisturbed


@pytest.mark.parametrize("has_begun", [True, False])
async def test_a_withdrawal_reaches_its_game_once(tmp_path, has_begun):
    id_ = await opened(folder := tmp_path / "data")
    async with hosting(folder, "game" if has_begun else "bank") as services:
        await until_last(services, GAMES, 3 * has_begun, opens_an_auction)
    await act(folder, id_, withdraw={"player": "bot 1"})
    (_, moves, _, _), _ = await outcome(await moved(await moved(folder, 3), 2), id_)
    assert sum(command.HasField("resign") for game in moves.values() for _, command, _ in game) == 1


@pytest.mark.parametrize("has_begun", [True, False])
async def test_a_tournament_that_was_called_off_leaves_no_game_and_no_auction_open(tmp_path, has_begun):
    id_ = await opened(folder := tmp_path / "data")
    async with hosting(folder, "game" if has_begun else "bank") as services:
        await until_last(services, GAMES, 3 * has_begun, opens_an_auction)
    async with hosting(folder, "auction") as services:
        await until_last(services, AUCTIONS, 3 * has_begun)
    await act(folder, id_, cancel={})
    async with hosting(folder := await moved(folder, 3), "game") as services:
        await until_last(services, GAMES, 3 * has_begun, is_seal)
        handlers = [await services.game.writers[0].handler_at(number) for number in range(3)]
        assert not any(handler.waiting or (handler.games and not has_begun) for handler in handlers)
    async with hosting(await moved(folder, 2), "bank") as services:
        auctions = await own_streams(services, AUCTIONS)
        assert [AuctionRecord.FromString(x[-1]).HasField("closed") for x in auctions.values()] == [True] * 3 * has_begun
        report = await audit_stored(services, id_)
        assert (report.ok, len(report.games)) == (True, 3 * has_begun), report
        assert is_seal((await own_streams(services, TOURNAMENTS))[id_][-1])


async def test_a_game_that_waits_for_its_bot_still_waits_and_then_plays(tmp_path, undisturbed):
    id_ = await opened(folder := tmp_path / "data")
    async with hosting(folder, "game", roster={}) as services:
        await until(lambda: _has_notes(services))
    assert (await outcome(await moved(folder, 3), id_))[0] == undisturbed


async def _has_notes(services):
    return len(await streams(services.log, GAMES)) == 3
