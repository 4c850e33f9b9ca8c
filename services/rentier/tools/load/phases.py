"""Runs a load from start to end: connects the players, warms up, measures, finishes and verifies."""

import asyncio
import gc
from contextlib import AsyncExitStack, closing

from rentier.text.words import counted
from rentier.tools.load.channel import Target
from rentier.tools.load.choice import ORDERS
from rentier.tools.load.measuring import measure, playing
from rentier.tools.load.move_log import MoveLog
from rentier.tools.load.own_server import own_server
from rentier.tools.load.plan import LoadPlan
from rentier.tools.load.player_pool import PlayerPool, connected_players
from rentier.tools.load.report import LoadReport
from rentier.tools.load.run import LoadRun
from rentier.tools.load.verification import verify

_GAMES_NAMED = 3


async def load(
    plan: LoadPlan, target: Target | None, finish_games: bool, enough: asyncio.Event | None = None
) -> LoadReport:
    """With `finish_games`, the players resign at the end, so that no game is left unfinished.

    Setting `enough` ends the measuring early.
    """
    async with AsyncExitStack() as stack:
        target = target or (await stack.enter_async_context(own_server()))[0]
        move_log = stack.enter_context(closing(MoveLog())) if plan.verify else None
        run = LoadRun(move_log=move_log, orders=ORDERS if plan.orders else None, enough=enough or asyncio.Event())
        pool = await stack.enter_async_context(connected_players(target, plan.shape.connections, run, plan.patience_s))
        await pool.seat(plan.shape)
        gc.freeze()  # or its own collections would count as the server's delay
        async with playing(run, plan.rate):
            await asyncio.sleep(plan.warm_up_s)
            span = await measure(run, plan.seconds)
        stall = await _finish(pool, finish_games)
        verification = await verify(pool.operator, run.move_log, settled=not stall) if run.move_log else None
        return LoadReport(plan, span, run.counts, stall, verification)


async def _finish(pool: PlayerPool, finish_games: bool) -> str:
    """Says what has stalled, if anything has."""
    waited = f"Nothing moved for {pool.operator.patience_s:g} s"
    if not await pool.settle():
        return f"{waited}, and some commands have had no outcome."
    if finish_games and not await pool.finish_games():
        games = list(pool.run.games)
        return f"{waited}, with {counted(len(games), 'game')} not over: {', '.join(games[:_GAMES_NAMED])}."
    return ""
