"""One game on a real cluster, where the game service has a process to itself, with one spectator and with 500."""

import asyncio
import json
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import httpx
import psutil
from grpc import aio
from websockets.asyncio.client import connect

from benchmarks.cluster.bench import Bench
from benchmarks.figures import Figure
from benchmarks.gateway.server import call
from deploy.local.infrastructure import infrastructure
from deploy.local.ports import HOST, free_port
from deploy.local.processes import ServiceProcess
from rentier.v1.identity_pb2 import ROLE_PLAYER, IssueTokenRequest
from rentier.v1.play_pb2 import Action

_CROWD = 500
_ROUNDS = 10
# Slow enough for the crowd to keep up, so that every run takes as long, and has as much of the service's idling in it.
_MOVE_S = 0.7


class _Cost(NamedTuple):
    game_cpu_s: float
    game_calls: float
    gateway_cpu_s: float
    moves: int


async def _spectate(web: str, game_id: str) -> int:
    """As a page does. Returns how many frames came."""
    async with connect(f"ws://{web}/live/games/{game_id}", proxy=None, open_timeout=60) as socket:
        await socket.send("{}")
        return sum([len(json.loads(message).get("frames", ())) async for message in socket])


async def _play(channel: aio.Channel, token: str, game_id: str) -> int:
    loop, moves = asyncio.get_running_loop(), 0
    began = loop.time()
    async for frame in call(channel, token, "follow", event_id=game_id):
        for prompt in frame.prompts:
            moves += 1
            await asyncio.sleep(began + moves * _MOVE_S - loop.time())
            ids = {"game_id": game_id, "prompt_id": prompt.id, "command_id": prompt.command_id}
            await call(channel, token, "act", action=Action(command=prompt.default_command, **ids))
    return moves


def _spent(game: ServiceProcess, gateway: ServiceProcess) -> tuple[float, float, float]:
    metrics = httpx.get(f"http://{game.metrics_address}", trust_env=False).text.splitlines()
    calls = sum(float(line.split()[-1]) for line in metrics if line.startswith("rentier_calls_total{"))
    game_s, gateway_s = (sum(psutil.Process(each.pid).cpu_times()[:2]) for each in (game, gateway))
    return game_s, calls, gateway_s


async def _run(game: ServiceProcess, gateway: ServiceProcess, web: str, token: str, spectators: int) -> _Cost:
    async with aio.insecure_channel(gateway.address, [("grpc.enable_http_proxy", 0)]) as channel:
        setup = {"bots": ["buyer"], "max_rounds": _ROUNDS, "seed": "1", "clock": {"preset": "days"}}
        before = _spent(game, gateway)
        game_id = (await call(channel, token, "create_game", setup=setup)).game_id
        watching = asyncio.gather(*(_spectate(web, game_id) for _ in range(spectators)))
        moves, frames = await _play(channel, token, game_id), set(await watching)
        after = _spent(game, gateway)
        if frames != {(await call(channel, token, "get_game", game_id=game_id)).next_seq - 1}:
            raise SystemExit("Some spectator did not get every frame.")
    return _Cost(after[0] - before[0], after[1] - before[1], after[2] - before[2], moves)


def crowd(folder: Path) -> Iterator[Figure]:
    with ExitStack() as stack:
        kafka, postgres = infrastructure(folder)
        for server in (kafka, postgres):
            stack.callback(server.stop)
            server.start()
        groups, web = (
            ["game", "gateway", "account archive auction bank notification tournament"],
            f"{HOST}:{free_port()}",
        )
        bench = stack.enter_context(
            Bench(kafka, postgres, folder / "crowd", 8).running(groups, {"gateway": [f"--web={web}"]})
        )
        wanted = IssueTokenRequest(role=ROLE_PLAYER, name="ann")
        token = bench.cluster.ask(lambda services: services.account.issue_token(wanted)).token
        game, gateway, _ = bench.processes
        runs = [asyncio.run(_run(game, gateway, web, token, size)) for size in (1, 1, _CROWD, 1, _CROWD)][1:]
    alone, crowded = (_Cost(*map(sum, zip(*runs[first::2], strict=True))) for first in (0, 1))
    title = f"{_CROWD} spectators"
    yield Figure(
        f"{title}: the game service's CPU, times that with one", crowded.game_cpu_s / alone.game_cpu_s, most=1.1
    )
    yield Figure(f"{title}: calls to it, times those with one", crowded.game_calls / alone.game_calls, most=1.1)
    more_s = crowded.gateway_cpu_s - alone.gateway_cpu_s
    yield Figure(f"{title}: the gateway's ms for each, for each move", 1000 * more_s / (_CROWD - 1) / crowded.moves)
