"""`rentier load`."""

import asyncio
import gc
import os
import re
import signal
from contextlib import AsyncExitStack, closing
from pathlib import Path

from rentier.errors import InputError
from rentier.server.open_files import allow_many_connections
from rentier.text.words import counted
from rentier.tools.load.channel import Target
from rentier.tools.load.measuring import measure, playing
from rentier.tools.load.move_log import MoveLog
from rentier.tools.load.own_server import own_server
from rentier.tools.load.plan import LoadPlan
from rentier.tools.load.player_pool import PlayerPool, gathered
from rentier.tools.load.report import LoadReport
from rentier.tools.load.run import LoadRun
from rentier.tools.load.verification import verify

_GAMES_NAMED = 3


def target_of(
    server: str | None, token: str | None, tls: bool, ca_file: Path | None, tls_name: str | None
) -> Target | None:
    """RENTIER_SERVER is not read: only a server that is named gets a load."""
    if server is None:
        if token or tls or ca_file or tls_name:
            raise InputError("--token and the TLS options go with --server; without that, the load has its own server.")
        return None
    token = (token or os.environ.get("RENTIER_TOKEN", "")).strip()
    if not re.fullmatch(r"[!-~]+", token):
        raise InputError("With --server, give an operator's token as --token or RENTIER_TOKEN.")
    trusted = ca_file or os.environ.get("RENTIER_TLS_CA_FILE")
    return Target(server, token, tls, Path(trusted) if trusted else None, tls_name)


def run(plan: LoadPlan, target: Target | None, as_json: bool) -> int:
    allow_many_connections()
    # As for Ctrl-C, so that its own server does not outlive it.
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    report = asyncio.run(load(plan, target, wind_up=plan.verify or target is not None))
    if as_json:
        report.say_as_json()
    else:
        report.say_in_words()
    return 0 if report.ok else 1


async def load(plan: LoadPlan, target: Target | None, wind_up: bool) -> LoadReport:
    """To `wind_up` is to leave no game unfinished."""
    async with AsyncExitStack() as stack:
        target = target or (await stack.enter_async_context(own_server()))[0]
        room = LoadRun(ledger=stack.enter_context(closing(MoveLog())) if plan.verify else None)
        crowd = await stack.enter_async_context(gathered(target, plan.shape.connections, room, plan.patience_s))
        await crowd.seat(plan.shape)
        gc.freeze()  # or its own collections would count as the server's delay
        async with playing(room, plan.rate):
            await asyncio.sleep(plan.warm_up_s)
            span = await measure(room, plan.seconds)
        stall = await _finish(crowd, wind_up)
        findings = await verify(crowd.operator, room.ledger, settled=not stall) if room.ledger else None
        return LoadReport(plan, span, room.tally, stall, findings)


async def _finish(crowd: PlayerPool, wind_up: bool) -> str:
    """Says what has stalled, if anything has."""
    waited = f"Nothing moved for {crowd.operator.patience_s:g} s"
    if not await crowd.settle():
        return f"{waited}, and some commands have had no outcome."
    if wind_up and not await crowd.wind_up():
        games = list(crowd.room.games)
        return f"{waited}, with {counted(len(games), 'game')} not over: {', '.join(games[:_GAMES_NAMED])}."
    return ""
