"""Acknowledged moves for each CPU-second of the servers, flat out."""

import asyncio
import time
from collections.abc import Iterator
from functools import partial

from benchmarks.figures import Figure
from benchmarks.remote import bare, peer
from benchmarks.remote.servers import Embedded, OnKafka, Served, cpu_seconds
from rentier.tools.load.measuring import playing
from rentier.tools.load.plan import Shape
from rentier.tools.load.player_pool import PlayerPool, connected_players
from rentier.tools.load.run import LoadRun

PATIENCE_S = 60
_GLANCE_S = 0.25


def alone(host: Embedded | OnKafka, games: int, seconds: float) -> Iterator[Figure]:
    shape, name = Shape(games, 4, min(4 * games, 200), 100), f"{games} games, {host.name}"
    ours, per_s, megabytes = host.measure(partial(_flat_out, shape, seconds))
    yield Figure(f"{name}: µs of CPU for a move", 1e6 / ours)
    yield Figure(f"{name}: moves a second", per_s)
    yield Figure(f"{name}: MB", megabytes)


def against_the_peer(host: Embedded | OnKafka, games: int, seconds: float, least: float) -> Iterator[Figure]:
    shape, name = Shape(games, 4, 4 * games, 100), f"{games} games, {4 * games:,} connections"
    theirs = peer.moves_per_cpu_second(shape, seconds / 2, seconds)
    yield Figure(f"{name}: boardgame.io, moves per CPU-second", theirs)
    if isinstance(host, Embedded):
        most = asyncio.run(bare.moves_per_cpu_second(shape, seconds / 3))
        yield Figure(f"{name}: grpc.aio alone, times boardgame.io", most / theirs)
    ours, per_s, megabytes = host.measure(partial(_flat_out, shape, seconds))
    yield Figure(f"{name}: {host.name}, moves per CPU-second", ours)
    yield Figure(f"{name}: {host.name}, moves a second", per_s)
    yield Figure(f"{name}: {host.name}, MB", megabytes)
    yield Figure(f"{name}: times boardgame.io", ours / theirs, least=least)


async def _flat_out(shape: Shape, seconds: float, served: Served) -> tuple[float, float, float]:
    async with connected_players(served.target, shape.connections, LoadRun(), PATIENCE_S) as pool:
        await pool.seat(shape)
        await _burst(pool, served, seconds / 2)
        per_cpu_s, per_s = await _burst(pool, served, seconds)
        return per_cpu_s, per_s, sum(process.memory_info().rss for process in served.processes) / 1e6


async def _burst(pool: PlayerPool, served: Served, seconds: float) -> tuple[float, float]:
    """Moves for each CPU-second, and for each second. The books and tables follow behind, and their work counts too."""
    counts = pool.run.counts
    moves_before, cpu_before_s, began = counts.moves, cpu_seconds(served.processes), time.monotonic()
    async with playing(pool.run, None):
        await asyncio.sleep(seconds)
    if not await pool.settle():
        raise SystemExit("The server has stalled.")
    took_s = time.monotonic() - began
    cpu_s = await _until_quiet(served, (cpu_seconds(served.processes) - cpu_before_s) / took_s) - cpu_before_s
    return (counts.moves - moves_before) / cpu_s, (counts.moves - moves_before) / took_s


async def _until_quiet(served: Served, busy_cores: float) -> float:
    """Waits until the servers are less than half that busy, and returns their CPU time."""
    cpu_s, now = cpu_seconds(served.processes), time.monotonic()
    for _ in range(int(PATIENCE_S / _GLANCE_S)):
        await asyncio.sleep(_GLANCE_S)
        (before_s, then), (cpu_s, now) = (cpu_s, now), (cpu_seconds(served.processes), time.monotonic())
        if (cpu_s - before_s) / (now - then) < busy_cores / 2:
            return cpu_s
    raise SystemExit("The servers stay busy with nobody playing.")
