"""What becomes of callers, memory and processors while the broker is away."""

import asyncio
import time
from collections.abc import Iterator
from functools import partial

import psutil

from benchmarks.cluster.bench import Bench, buyers, when_logged
from benchmarks.cluster.speed import cpu_seconds
from benchmarks.figures import Figure
from rentier.errors import UnavailableError
from rentier.platform.settings import load_settings
from rentier.server.service_registry import ServiceSet
from rentier.v1.archive_service_pb2 import ListGamesRequest

_CALLERS = 100
_SETTLING_CALLS, _MEASURED_CALLS = 3, 12


def without_the_broker(bench: Bench) -> Iterator[Figure]:
    began_s, tournament_id = time.time(), bench.open(buyers(256, "outage", 60))
    when_logged(bench.processes[0], "A game begins.", began_s)
    bench.kafka.kill()
    bench.cluster.ask(partial(_slowest_refusal, _SETTLING_CALLS))
    before, cpu_before, began_s = _memory(bench), cpu_seconds(bench), time.time()
    slowest_s = bench.cluster.ask(partial(_slowest_refusal, _MEASURED_CALLS))
    took_s = time.time() - began_s
    yield Figure("no broker: seconds until UNAVAILABLE, slowest call", slowest_s, most=load_settings().deadline_s)
    growth = max(after / earlier for after, earlier in zip(_memory(bench), before, strict=True))
    yield Figure(f"no broker: memory after {took_s:.0f} s more, worst process, times", growth, most=1.05)
    busy = 100 * (cpu_seconds(bench) - cpu_before) / took_s / len(bench.processes)
    yield Figure("no broker: per cent of a core for each process", busy)
    bench.kafka.start()
    bench.wait_for(tournament_id)


def _memory(bench: Bench) -> list[int]:
    return [psutil.Process(process.pid).memory_info().rss for process in bench.processes]


async def _slowest_refusal(calls: int, services: ServiceSet) -> float:
    async def refusal(number: int) -> float:
        began_s = time.monotonic()
        try:
            if number % 2:
                await services.archive.list_games(ListGamesRequest())
            else:
                await services.tournament.open_tournament(buyers(4, f"{began_s}", 1))
        except UnavailableError:
            return time.monotonic() - began_s
        raise SystemExit("A call was answered without the broker.")

    return max([max(await asyncio.gather(*map(refusal, range(_CALLERS)))) for _ in range(calls)])
