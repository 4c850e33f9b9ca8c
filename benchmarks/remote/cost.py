"""What moves and turns cost the servers in CPU time, flat out."""

import asyncio
import gc
import time
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from benchmarks.figures import Figure
from benchmarks.remote.logs import each_log
from benchmarks.remote.servers import Embedded, OnKafka, Served, cpu_seconds
from rentier.tools.load.channel import RetryingChannel
from rentier.tools.load.choice import ORDERS
from rentier.tools.load.measuring import playing
from rentier.tools.load.plan import Shape
from rentier.tools.load.player_pool import PlayerPool, connected_players
from rentier.tools.load.run import LoadRun

PATIENCE_S = 60
_GLANCE_S = 0.25
# Longer than any follower of the log puts its work off.
_QUIET_S = 2


@dataclass
class Cost:
    """`moves` were sent and acknowledged. `turns` are counted only with standing orders."""

    name: str
    moves: int = 0
    turns: int = 0
    seconds: float = 0
    cpu_s: float = 0
    megabytes: float = 0

    def figures(self) -> Iterator[Figure]:
        unit, count = ("turn", self.turns) if self.turns else ("move", self.moves)
        yield Figure(f"{self.name}: µs of CPU for a {unit}", 1e6 * self.cpu_s / count)
        yield Figure(f"{self.name}: {unit}s a second", count / self.seconds)
        if self.turns:
            yield Figure(f"{self.name}: moves sent in a turn", self.moves / self.turns)
        yield Figure(f"{self.name}: MB", self.megabytes)


def flat_out(host: Embedded | OnKafka, shape: Shape, seconds: float, orders: bool) -> Cost:
    name = f"{shape.games:,} games, {host.name}{', with orders' if orders else ''}"

    async def work(served: Served) -> Cost:
        run = LoadRun(orders=ORDERS if orders else None)
        async with connected_players(served.target, shape.connections, run, PATIENCE_S) as pool:
            await pool.seat(shape)
            gc.freeze()
            await _burst(name, pool, served, seconds / 2)
            began_ms = time.time() * 1000
            cost = await _burst(name, pool, served, seconds)
            cost.turns = await _turns_since(pool.operator, began_ms) if orders else 0
            return cost

    return host.measure(work)


async def _burst(name: str, pool: PlayerPool, served: Served, seconds: float) -> Cost:
    """The books and tables follow behind, and their work counts too."""
    counts = pool.run.counts
    moves_before, cpu_before_s, began = counts.moves, cpu_seconds(served.processes), time.monotonic()
    async with playing(pool.run, None):
        await asyncio.sleep(seconds)
    if not await pool.settle():
        raise SystemExit("The server has stalled.")
    took_s = time.monotonic() - began
    cpu_s = await _until_quiet(served, (cpu_seconds(served.processes) - cpu_before_s) / took_s) - cpu_before_s
    megabytes = sum(process.memory_info().rss for process in served.processes) / 1e6
    return Cost(name, counts.moves - moves_before, seconds=took_s, cpu_s=cpu_s, megabytes=megabytes)


async def _until_quiet(served: Served, busy_cores: float) -> float:
    """Waits until the servers have been less than half that busy for a while, and returns their CPU time."""
    glances = deque([cpu_seconds(served.processes)], maxlen=1 + int(_QUIET_S / _GLANCE_S))
    for _ in range(int(PATIENCE_S / _GLANCE_S)):
        await asyncio.sleep(_GLANCE_S)
        glances.append(cpu_seconds(served.processes))
        if len(glances) == glances.maxlen and (glances[-1] - glances[0]) / _QUIET_S < busy_cores / 2:
            return glances[-1]
    raise SystemExit("The servers stay busy with nobody playing.")


async def _turns_since(operator: RetryingChannel, began_ms: float) -> int:
    """From the games' logs, since a player is told nothing of the turns that orders play."""
    turns = 0
    async for records in each_log(operator):
        events = (event for record in records if record.time_ms >= began_ms for event in record.events)
        turns += sum(event.HasField("turn_began") for event in events)
    return turns
