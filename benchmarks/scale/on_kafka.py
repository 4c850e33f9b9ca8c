"""The event on one broker, with two copies of the game service and one of each other that it needs."""

import asyncio
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

import psutil

from benchmarks.cluster.bench import Bench
from benchmarks.figures import Figure
from benchmarks.scale.event import KAFKAS_LIMIT_KB, host, largest_record_kb
from deploy.local.infrastructure import infrastructure
from rentier.platform.log.kafka.log import open_kafka_log
from rentier.server.service_registry import FOR_HOSTING


def on_kafka(folder: Path, entrants: int) -> Iterator[Figure]:
    with ExitStack() as stack:
        kafka, postgres = infrastructure(folder)
        for server in (kafka, postgres):
            stack.callback(server.stop)
            server.start()
        bench = stack.enter_context(Bench(kafka, postgres, folder / "scale", 8).running(["game", *FOR_HOSTING]))
        title = f"{entrants:,} bots, three rounds, on Kafka"
        yield Figure(f"{title}: minutes", host(folder, entrants, "--server", bench.cluster).wall_s / 60)
        largest_mb = max(psutil.Process(process.pid).memory_info().rss for process in bench.processes) / 1e6
        yield Figure(f"{title}: MB of the largest service", largest_mb)
        yield Figure(f"{title}: largest record, kB", asyncio.run(_largest_record_kb(bench)), most=KAFKAS_LIMIT_KB)


async def _largest_record_kb(bench: Bench) -> float:
    async with open_kafka_log(bench.config) as log:
        return await largest_record_kb(log)
