"""The engine, the embedded log and the command. `python -m benchmarks.remote` measures remote play."""

import argparse
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.figures import Figure, report
from benchmarks.hosted import copies, engine, help_text, live_games, tournaments

_PARTS = ("engine", "copies", "tournaments", "memory", "help")


def _figures(options: argparse.Namespace, folder: Path) -> Iterator[Figure]:
    parts = options.only or _PARTS
    if "engine" in parts:
        yield from engine.speed(options.yardstick)
    if "copies" in parts:
        yield from copies.microseconds()
    if "tournaments" in parts:
        yield from tournaments.speed_and_size(folder, options.yardstick)
    if "memory" in parts:
        yield from live_games.memory_of_each(folder)
    if "help" in parts:
        yield help_text.seconds()


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--yardstick", type=Path, help="a script that prints the peer's speed; see benchmarks/peer.py")
    parser.add_argument("--only", nargs="+", choices=_PARTS, help="only these parts")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=".") as folder:  # the system's own may be in memory, where a sync is free
        return report(_figures(options, Path(folder)))


if __name__ == "__main__":
    sys.exit(main())
