import asyncio
from contextlib import closing

import pytest

from rentier.tools.load import verification
from rentier.tools.load.choice import ORDERS, orders_answer
from rentier.tools.load.move_log import MoveLog
from rentier.tools.load.plan import Shape
from rentier.tools.load.player_pool import connected_players
from rentier.tools.load.run import LoadRun
from rentier.v1.game_pb2 import GameRecord
from tests.client.relay import Relay
from tests.load.targets import target_for
from tests.support.command import answer


async def play(target, run, shape, is_enough):
    """Returns the verification, and the first game's acknowledged moves and entries."""
    async with connected_players(target, shape.connections, run, 60) as pool:
        await pool.seat(shape)
        run.pace.release()
        assert await pool.until(is_enough)
        assert await pool.finish_games()
        verified, game_id = await verification.verify(pool.operator, run.move_log, True), run.move_log.games[0]
        return verified, run.move_log.moves_of(game_id), await verification._entries(pool.operator, game_id)


@pytest.fixture
def run():
    with closing(MoveLog()) as move_log:
        yield LoadRun(move_log=move_log, orders=ORDERS)


def test_orders_play_most_moves_and_are_verified(host, run):
    choose, asked = run.choose, []
    run.choose = lambda prompt: asked.append(prompt) or choose(prompt)
    verified, moves, entries = asyncio.run(
        play(target_for(host), run, Shape(1, 2, 2, 30), lambda: run.counts.games_over)
    )
    assert not verified.faults
    assert verified.moves == run.counts.moves < verified.moves_by_order
    assert verified.orders >= 2
    assert not any(map(orders_answer, asked))

    given = next(move for move in moves if move.is_orders)
    without = [entry for entry in entries if GameRecord.FromString(entry).orders_given.command_id != given.command_id]
    lost = f"the acknowledged command {given.command_id} is not in the log"
    assert list(verification.differences(moves, without, True)) == [lost]
    assert not all(has_orders for _, has_orders in verification.moves_by_order(without))


@pytest.mark.long
def test_connections_that_keep_breaking_lose_and_double_nothing_with_orders(host, run):
    counts = run.counts
    with closing(Relay(host.address, seed=1, chunks=range(15, 60))) as relay:
        target, shape = target_for(host, relay.address), Shape(4, 3, 6, 10)
        verified, _, _ = asyncio.run(play(target, run, shape, lambda: counts.reconnections > 20 < counts.games_over))
    assert not verified.faults
    assert verified.moves_by_order


@pytest.mark.long
def test_the_command_has_orders_as_an_option(host):
    target = target_for(host)
    call = ("load", "--games", 2, "--warm-up", 0, "--seconds", 0.5, "--orders", "--verify")
    report = answer(*call, "--server", target.server, "--token", target.token)
    assert (report["ok"], report["orders"]) == (True, True)
    assert report["verified"]["orders"]
