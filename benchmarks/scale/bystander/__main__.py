import argparse
import asyncio
import sys
import tempfile
import time
from collections.abc import AsyncGenerator
from contextlib import aclosing
from pathlib import Path

from benchmarks.figures import Figure, report
from benchmarks.gateway.server import served
from benchmarks.scale import bystander
from benchmarks.scale.bystander.jobs import Job, Jobs
from benchmarks.scale.bystander.memory import PeakMemory
from benchmarks.scale.bystander.player import Bystanders
from rentier.tools.load.channel import RetryingChannel, Target
from rentier.v1.identity_pb2 import ROLE_DIRECTOR, IssueTokenRequest

_MOST_WAIT_S = 0.25
_MOST_MB = 2000
_PATIENCE_S = 600


async def _figures(
    jobs: Jobs, players: Bystanders, memory: PeakMemory, only: list[str]
) -> AsyncGenerator[Figure, None]:
    async def during(name: str, job: Job) -> Figure:
        began = time.perf_counter()
        await job()
        took_s, wait = time.perf_counter() - began, await players.longest_wait()
        title = f"{name}, {took_s:.0f} s: wait ({wait.server_cpu_s:.2f} of CPU)"
        return Figure(title, wait.wall_s, most=_MOST_WAIT_S)

    print("For each job: how long it took, and the longest wait of a move in seconds, also as the server's CPU time.")
    await players.longest_wait()
    yield await during("no job", lambda: asyncio.sleep(2))
    if not await jobs.is_over():
        for name, job in jobs.of_hosting().items():
            yield await during(name, job)
        yield Figure("hosting: peak MB", memory.peak_mb(), most=_MOST_MB)
    for name, job in jobs.after_the_close().items():
        if not only or any(word in name for word in only):
            memory.peak_mb()
            yield await during(name, job)
            if name in ("export", "audit"):
                yield Figure(f"{name}: peak MB, with the server's", memory.peak_mb(), most=_MOST_MB)
    yield Figure("the bystanders' moves in auctions", players.auction_moves, least=1)


async def _measure(folder: Path, entrants: int, only: list[str]) -> int:
    memory, status = PeakMemory(), 0
    async with served(folder / "data") as server:
        token = (await server.local.services.account.issue_token(IssueTokenRequest(role=ROLE_DIRECTOR))).token
        director = RetryingChannel(Target(server.local.address, ""), token, _PATIENCE_S)
        jobs, players = Jobs(server, folder, entrants, director), Bystanders(server)
        await jobs.prepare()
        async with asyncio.TaskGroup() as group, aclosing(_figures(jobs, players, memory, only)) as figures:
            tasks = [group.create_task(players.play()), group.create_task(memory.watch())]
            async for figure in figures:
                status |= report([figure])
            for task in tasks:
                task.cancel()
        await director.close()
    return status


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.scale.bystander", description=bystander.__doc__)
    parser.add_argument("--entrants", type=int, default=100_000)
    parser.add_argument("--keep", type=Path, metavar="DIR", help="work here, and host only what is not here already")
    parser.add_argument("--only", nargs="+", default=[], metavar="WORD", help="after the close, only jobs so named")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=".") as scratch:  # the system's own may be in memory, where a sync is free
        return asyncio.run(_measure((options.keep or Path(scratch)).resolve(), options.entrants, options.only))


if __name__ == "__main__":
    sys.exit(main())
