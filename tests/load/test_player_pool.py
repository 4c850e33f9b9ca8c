import asyncio
import shutil
from contextlib import asynccontextmanager, closing

import pytest

from rentier.errors import InputError, first_cause
from rentier.tools.load.channel import Target
from rentier.tools.load.move_log import MoveLog
from rentier.tools.load.plan import Shape
from rentier.tools.load.player_pool import connected_players
from rentier.tools.load.run import LoadRun
from rentier.tools.load.verification import verify
from rentier.v1.archive_service_pb2 import ListGamesRequest
from tests.client.hosts import HostProcess, host_on_a_thread
from tests.client.relay import Relay
from tests.load.targets import target_for


@asynccontextmanager
async def at_play(target, shape):
    with closing(MoveLog()) as move_log:
        async with connected_players(target, shape.connections, LoadRun(move_log=move_log), 120) as pool:
            await pool.seat(shape)
            pool.run.pace.release()
            yield pool


async def play_on(pool, moves):
    wanted = pool.run.counts.moves + moves
    assert await pool.until(lambda: pool.run.counts.moves >= wanted)


async def verification_of(pool):
    assert await pool.finish_games()
    verification = await verify(pool.operator, pool.run.move_log, settled=True)
    assert verification.moves == pool.run.counts.moves
    return verification


@pytest.fixture
def process(tmp_path):
    with closing(HostProcess(tmp_path / "data")) as process:
        yield process


async def test_finished_games_are_replaced_and_none_is_left_in_play(host):
    async with at_play(target_for(host), Shape(2, 2, 3, 1)) as pool:
        assert await pool.until(lambda: pool.run.counts.games_over > 2)
        verification = await verification_of(pool)
    assert not verification.faults
    assert verification.games == verification.audited == pool.run.counts.games_begun
    assert not host.call(ListGamesRequest(in_play_only=True)).games


async def test_a_players_token_will_not_do(host):
    with pytest.raises(InputError, match="rentier token operator"):
        async with connected_players(Target(host.address, host.token()), 2, LoadRun(), 60):
            pass


@pytest.mark.long
async def test_it_plays_on_within_a_tokens_limits(tmp_path):
    with host_on_a_thread(tmp_path, limit_actions_per_s=10, limit_calls_per_s=2, limit_games=2) as host:
        async with at_play(target_for(host), Shape(4, 2, 2, 3)) as pool:
            counts = pool.run.counts
            assert await pool.until(lambda: counts.refusals["rate_limit"] > 5 and counts.games_begun > 6)
            assert not (await verification_of(pool)).faults

        with pytest.raises(ExceptionGroup) as failure:
            async with at_play(target_for(host), Shape(5, 2, 2, 1000)):  # too long to end and make room
                pass
        assert "more --connections" in str(first_cause(failure.value))


@pytest.mark.long
async def test_connections_that_keep_breaking_lose_and_double_nothing(host):
    with closing(Relay(host.address, seed=1, chunks=range(15, 60))) as relay:
        async with at_play(target_for(host, relay.address), Shape(4, 3, 6, 4)) as pool:
            counts = pool.run.counts
            assert await pool.until(lambda: counts.reconnections > 40 and counts.games_over > 12)
            assert not (await verification_of(pool)).faults


@pytest.mark.long
async def test_it_outlasts_kills_and_its_games_have_auctions(process):
    async with at_play(target_for(process), Shape(12, 4, 8, 30)) as pool:
        for _ in range(3):
            await play_on(pool, 300)
            process.kill()
            await asyncio.to_thread(process.start)
        assert await pool.until(lambda: pool.run.counts.bids > 0 or pool.run.counts.moves > 50_000)
        assert pool.run.counts.bids
        assert not (await verification_of(pool)).faults
    assert pool.run.counts.reconnections >= 3


@pytest.mark.long
async def test_a_server_that_forgets_what_it_acknowledged_is_found_out(process, tmp_path):
    async with at_play(target_for(process), Shape(2, 4, 4, 100, staggered=False)) as pool:
        await play_on(pool, 20)
        process.kill()
        shutil.copytree(process.folder, tmp_path / "backup")
        await asyncio.to_thread(process.start)
        await play_on(pool, 60)
        process.kill()
        shutil.rmtree(process.folder)
        (tmp_path / "backup").rename(process.folder)
        await asyncio.to_thread(process.start)
        await play_on(pool, 120)  # past the same prompts again
        verification = await verification_of(pool)
    assert sum(fault.endswith("is not in the log.") for fault in verification.faults) >= 40
