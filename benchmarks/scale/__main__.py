import argparse
import sys
import tempfile
from pathlib import Path

from benchmarks import scale
from benchmarks.figures import report
from benchmarks.scale.at_once import all_at_once
from benchmarks.scale.embedded import on_the_embedded_log


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.scale", description=scale.__doc__)
    parser.add_argument("--kafka", action="store_true", help="on a cluster of this machine, and not the embedded log")
    parser.add_argument("--entrants", type=int, default=10_000)
    parser.add_argument("--at-once", type=int, metavar="GAMES", help="instead, one round with so many games in play")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=".") as folder:  # the system's own may be in memory, where a sync is free
        if options.at_once:
            return report(all_at_once(Path(folder), options.at_once))
        if options.kafka:
            from benchmarks.scale.on_kafka import on_kafka

            return report(on_kafka(Path(folder).resolve(), options.entrants))
        return report(on_the_embedded_log(Path(folder), options.entrants))


if __name__ == "__main__":
    sys.exit(main())
