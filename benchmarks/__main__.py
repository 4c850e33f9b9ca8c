"""The engine, and a tournament on the embedded log."""

import argparse
import asyncio
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from benchmarks.figures import Figure, report
from benchmarks.measure import measure
from benchmarks.peer import peer_turns_per_cpu_second
from rentier.log import GAMES, partitions_of, scan
from rentier.log.sqlite import SqliteLog
from rentier.v1.game_pb2 import GameRecord

_FIELDS = {"64 buyers": ["buyer"], "64 mixed bots": ["trader", "buyer", "cautious", "random"]}


def _engine(yardstick: Path | None) -> Iterator[Figure]:
    before = peer_turns_per_cpu_second(yardstick)
    tally = measure("simulate", "--bots", "buyer,buyer,buyer,buyer", "--games", 1000, "--seed", 1).answer
    peer = (before + peer_turns_per_cpu_second(yardstick)) / 2
    speed = tally["turns"] / tally["cpu_seconds"]
    yield Figure("engine: turns per CPU-second", speed)
    yield Figure("engine: times the peer", speed / peer, least=0.6)


def _tournament(title: str, folder: Path, yardstick: Path | None) -> Iterator[Figure]:
    bots, sheet = _FIELDS[title], folder / "sheet.csv"
    sheet.write_text("name,bot\n" + "".join(f"bot {n},{bots[n % len(bots)]}\n" for n in range(64)))
    before = peer_turns_per_cpu_second(yardstick)
    run = measure("tournament", "run", sheet, "--rounds", 3, "--seed", 1, "--data", folder / "data")
    peer = (before + peer_turns_per_cpu_second(yardstick)) / 2
    on_disk = sum(file.stat().st_size for file in (folder / "data").glob("log.sqlite*"))
    turns, exported = asyncio.run(_turns_and_exported_bytes(folder / "data/log.sqlite"))
    yield Figure(f"{title}: seconds", run.wall_s, most=15)
    yield Figure(f"{title}: peak MB", run.peak_mb, most=300)
    yield Figure(f"{title}: times the peer, start-up included", turns / run.cpu_s / peer)
    yield Figure(f"{title}: bytes a turn in the embedded log", on_disk / turns, most=400)
    yield Figure(f"{title}: bytes a turn, exported", exported / turns, most=400)


async def _turns_and_exported_bytes(path: Path) -> tuple[int, int]:
    turns = size = 0
    with closing(SqliteLog(path)) as log:
        for partition in partitions_of(log, GAMES):
            async for page in scan(log, partition, 0, await log.end(partition)):
                for entry in page.entries:
                    turns += sum(event.HasField("turn_began") for event in GameRecord.FromString(entry.value).events)
                    size += 4 + len(entry.value)
    return turns, size


def _figures(yardstick: Path | None) -> Iterator[Figure]:
    yield from _engine(yardstick)
    for title in _FIELDS:
        with tempfile.TemporaryDirectory(dir=".") as folder:  # the system's own may be in memory, where a sync is free
            yield from _tournament(title, Path(folder), yardstick)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--yardstick", type=Path, help="a script that prints the peer's speed; see benchmarks/peer.py")
    return report(_figures(parser.parse_args().yardstick))


if __name__ == "__main__":
    sys.exit(main())
