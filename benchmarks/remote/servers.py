"""Our side: a fresh server for each measurement, with every process that works for it."""

import asyncio
import tempfile
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import TypeVar

import psutil
import uvloop

from benchmarks.cluster.bench import Bench
from deploy.local.infrastructure import require_local_programs
from deploy.local.kafka import LocalKafka
from deploy.local.postgres import LocalPostgres
from rentier.tools.load.channel import Target
from rentier.tools.load.own_server import own_server

_T = TypeVar("_T")
_SERVICES = ("gateway", "game", "auction", "bank", "archive", "notification", "tournament", "account")
_PARTITIONS = 4


@dataclass(frozen=True)
class Served:
    target: Target
    processes: list[psutil.Process]


class Embedded:
    name = "embedded"

    def measure(self, work: Callable[[Served], Awaitable[_T]]) -> _T:
        async def run() -> _T:
            async with own_server(Path()) as (target, pid):  # the system's folder may be in memory, and sync for free
                return await work(Served(target, [psutil.Process(pid)]))

        return _run(run())


class OnKafka:
    """A process for each service."""

    name = "on Kafka"

    def __init__(self, kafka: LocalKafka, postgres: LocalPostgres, folder: Path) -> None:
        self._kafka, self._postgres = kafka, postgres
        self._folders = (folder / f"run{number}" for number in count())

    def measure(self, work: Callable[[Served], Awaitable[_T]]) -> _T:
        with Bench(self._kafka, self._postgres, next(self._folders), _PARTITIONS).running(_SERVICES) as bench:
            pids = [self._kafka.pid, self._postgres.pid, *(process.pid for process in bench.processes)]
            target = Target(bench.processes[0].address, bench.operator_token())
            return _run(work(Served(target, list(map(psutil.Process, pids)))))


def _run(work: Awaitable[_T]) -> _T:
    async def run() -> _T:
        try:
            return await work
        finally:
            await asyncio.sleep(1)  # gRPC has yet to tell this loop of the closed streams

    return uvloop.run(run())


@contextmanager
def on_kafka() -> Iterator[OnKafka]:
    """Never in containers, whose CPU time cannot be read from here."""
    require_local_programs()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(dir="."))).absolute()
        kafka, postgres = LocalKafka(folder / "kafka"), LocalPostgres(folder / "postgres")
        for server in (kafka, postgres):
            stack.callback(server.stop)
            server.start()
        yield OnKafka(kafka, postgres, folder)


def cpu_seconds(processes: Iterable[psutil.Process]) -> float:
    """With that of their children, living or not: PostgreSQL has one for each connection."""
    total = 0.0
    for process in processes:
        total += sum(process.cpu_times()[:4])
        for child in process.children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                total += sum(child.cpu_times()[:4])
    return total
