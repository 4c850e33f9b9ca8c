"""How long a tournament takes, and how long its games stand still when their service goes."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import aclosing

import psutil

from benchmarks.cluster.bench import Bench, buyers, when_logged
from benchmarks.figures import Figure
from benchmarks.measure import measure
from deploy.local.processes import ServiceProcess
from rentier.platform.log import GAMES, Partition
from rentier.platform.log.kafka.log import open_kafka_log
from rentier.v1.game_pb2 import GameRecord


def cpu_seconds(bench: Bench) -> float:
    return sum(sum(psutil.Process(process.pid).cpu_times()[:2]) for process in bench.processes)


def against_the_embedded_log(bench: Bench) -> Iterator[Figure]:
    bench.wait_for(bench.open(buyers(64, "warms the broker up", 200)))
    sheet = bench.folder / "sheet.csv"
    # Not the names of the warm-up, whose ratings only the cluster would know.
    sheet.write_text("name,bot\n" + "".join(f"entrant {n},buyer\n" for n in range(64)))
    call = ["tournament", "run", sheet, "--rounds", 3, "--seed", 1]
    embedded, apart = measure(*call, "--data", bench.folder / "data"), measure(*call, "--server", bench.cluster)
    if embedded.answer != apart.answer:
        raise SystemExit("The cluster and the embedded log disagree.")
    yield Figure("64 buyers, three rounds: seconds", apart.wall_s)
    yield Figure("64 buyers, three rounds: times as long as on the embedded log", apart.wall_s / embedded.wall_s)
    yield Figure(
        "largest process: MB", max(psutil.Process(each.pid).memory_info().rss for each in bench.processes) / 1e6
    )
    time.sleep(2)
    before = cpu_seconds(bench)
    time.sleep(10)
    yield Figure("idle: per cent of a core for each process", (cpu_seconds(bench) - before) * 10 / len(bench.processes))


def after_losing_a_game_service(bench: Bench) -> Iterator[Figure]:
    for name, end in (("kill -9", ServiceProcess.kill), ("SIGTERM", ServiceProcess.stop)):
        pauses = []
        for attempt in range(3):
            (victim, share), _ = bench.game_shares().items()
            began_s, tournament_id = time.time(), bench.open(buyers(256, f"{name} {attempt}", 60))
            when_logged(victim, "A game begins.", began_s)
            time.sleep(1)
            lost_s = time.time()
            end(victim)
            pauses.append(asyncio.run(_when_all_have_moved(bench, share, time.time())) - lost_s)
            bench.wait_for(tournament_id)
            bench.mend()
        yield Figure(f"{name}: seconds until each lost partition has a new move, worst of 3", max(pauses), most=15)


async def _when_all_have_moved(bench: Bench, numbers: list[int], after_s: float) -> float:
    async with open_kafka_log(bench.config) as log, asyncio.timeout(120):
        still = {Partition(GAMES, number) for number in numbers}
        # From a little before the end, in case the heir has been quicker than this reader.
        starts = {partition: max(0, end - 2000) for partition, end in (await log.ends(still)).items()}
        async with aclosing(log.follow(starts)) as pages:
            while still:
                page = await anext(pages)
                if any(GameRecord.FromString(entry.value).time_ms > after_s * 1000 for entry in page.entries):
                    still.discard(page.partition)
    return time.time()
