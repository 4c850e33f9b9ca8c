"""One tournament of outside players, each on a connection of their own, with the default clock.

All register at the same moment, and all connect at the moment when it starts. They answer each prompt at once, so
every timeout in the logs counts against the host.
"""

import asyncio
import gc
import secrets
import sys
import time
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator
from contextlib import AsyncExitStack, nullcontext
from functools import partial

from benchmarks.figures import Figure, report
from benchmarks.remote.logs import each_log
from benchmarks.remote.servers import Embedded, Served, cpu_seconds, on_kafka
from rentier.client.connection import PATIENCE_S
from rentier.server.open_files import allow_many_connections
from rentier.tools.load.channel import RetryingChannel, Target
from rentier.tools.load.choice import ORDERS
from rentier.tools.load.player import LoadPlayer
from rentier.tools.load.run import LoadGame, LoadRun
from rentier.v1.game_pb2 import CAUSE_NO_SHOW, REMARK_KIND_ARRIVED, REMARK_KIND_OUTAGE
from rentier.v1.identity_pb2 import RegisterRequest
from rentier.v1.lobby_pb2 import CreateTournamentRequest
from rentier.v1.tournament_service_pb2 import GetTournamentRequest

_TABLE_SIZE = 4
_STALLED_S = 120


class _EveryGame(dict[str, LoadGame]):
    """A load's players answer only in games that they know, and a tournament's are not known beforehand."""

    def get(self, game_id: str) -> LoadGame:  # type: ignore[override]
        return self[game_id] if game_id in self else self.setdefault(game_id, LoadGame())


async def _host(options: Namespace, served: Served) -> list[Figure]:
    target, players = served.target, options.players
    run = LoadRun(games=_EveryGame(), orders=ORDERS if options.orders else None)
    run.pace.release()
    async with AsyncExitStack() as stack:
        operator = _connect(stack, target, target.token)
        setup = {"max_rounds": options.max_rounds}
        made = await operator.call(
            CreateTournamentRequest(request_id="open", setup=setup, rounds=options.rounds, seats=players)
        )
        began = time.monotonic()
        tokens = await asyncio.gather(*(_register(target, made.code, number) for number in range(players)))
        started = run.counts.measured_from = time.monotonic()
        channels = [_connect(stack, target, token) for token in tokens]
        gc.freeze()
        async with asyncio.TaskGroup() as tasks:
            playing = [tasks.create_task(LoadPlayer(channel, run).run()) for channel in channels]
            await _until_finished(operator, made.tournament_id, run)
            for task in playing:
                task.cancel()
        figures = [
            Figure("seconds until all had registered", started - began),
            Figure("seconds of play", time.monotonic() - started),
            Figure("moves sent", run.counts.moves),
            Figure("the longest wait for an acknowledgement, ms", run.counts.delays.percentile_ms(100) or 0),
            Figure("the servers' CPU-seconds", cpu_seconds(served.processes)),
            Figure("the servers' MB", sum(process.memory_info().rss for process in served.processes) / 1e6),
        ]
        return figures + await _from_the_logs(operator, options.rounds * players // _TABLE_SIZE)


def _connect(stack: AsyncExitStack, target: Target, token: str) -> RetryingChannel:
    stack.push_async_callback((channel := RetryingChannel(target, token, PATIENCE_S)).close)
    return channel


async def _register(target: Target, code: str, number: int) -> str:
    async with AsyncExitStack() as stack:
        request = RegisterRequest(request_id=secrets.token_hex(), code=code, name=f"player {number}")
        return str((await _connect(stack, target, "").call(request)).token)


async def _until_finished(operator: RetryingChannel, tournament_id: str, run: LoadRun) -> None:
    moves, since = -1, 0.0
    while not (await operator.call(GetTournamentRequest(tournament_id=tournament_id))).finished:
        if moves != (moves := run.counts.moves):
            since = time.monotonic()
        elif time.monotonic() - since > _STALLED_S:
            raise TimeoutError("The tournament has stalled.")
        await asyncio.sleep(0.5)


async def _from_the_logs(operator: RetryingChannel, games: int) -> list[Figure]:
    found, bank_used_ms, arrival_ms = Counter[str](), 0, 0
    async for records in each_log(operator):
        found["ended"] += records[-1].HasField("closing") and not records[-1].closing.halt_reason
        causes = (lapse.cause for record in records for lapse in record.lapses)
        found.update("no-shows" if cause == CAUSE_NO_SHOW else "timeouts" for cause in causes)
        remarks = [remark for record in records for remark in record.remarks]
        found["outages"] += any(remark.kind == REMARK_KIND_OUTAGE for remark in remarks)
        arrivals = (remark.time_ms - records[0].time_ms for remark in remarks if remark.kind == REMARK_KIND_ARRIVED)
        arrival_ms = max(arrival_ms, max(arrivals, default=0))
        bank_used_ms = max(bank_used_ms, records[0].opening.clock.bank_ms - min(records[-1].clocks_ms))
    return [
        Figure("games that were played to their end", found["ended"], least=games),
        Figure("games whose clocks an outage stopped", found["outages"]),
        Figure("the latest arrival after a game began, ms", arrival_ms),
        Figure("the most that was taken from a time bank, ms", bank_used_ms),
        Figure("no-shows", found["no-shows"], most=0),
        Figure("timeouts and other defaults", found["timeouts"], most=0),
    ]


def _figures(options: Namespace) -> Iterator[Figure]:
    with on_kafka() if options.kafka else nullcontext(Embedded()) as host:
        print(f"{options.players:,} outside players, {host.name}", flush=True)
        yield from host.measure(partial(_host, options))


if __name__ == "__main__":
    parser = ArgumentParser(prog="python -m benchmarks.remote.tournament", description=__doc__)
    parser.add_argument("--players", type=int, default=2000, help="each has a connection")
    parser.add_argument("--rounds", type=int, default=2, help="of the tournament")
    parser.add_argument("--max-rounds", type=int, default=20, help="of each game")
    parser.add_argument("--orders", action="store_true", help="the players give standing orders")
    parser.add_argument("--kafka", action="store_true", help="on a cluster")
    allow_many_connections()
    sys.exit(report(_figures(parser.parse_args())))
