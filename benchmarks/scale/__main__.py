import argparse
import sys
import tempfile
from pathlib import Path

from benchmarks import scale
from benchmarks.figures import report
from benchmarks.scale.embedded import on_the_embedded_log


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.scale", description=scale.__doc__)
    parser.add_argument("--kafka", action="store_true", help="on a cluster of this machine, and not the embedded log")
    parser.add_argument("--entrants", type=int, default=10_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=".") as folder:  # the system's own may be in memory, where a sync is free
        if options.kafka:
            from benchmarks.scale.on_kafka import on_kafka

            return report(on_kafka(Path(folder).resolve(), options.entrants))
        return report(on_the_embedded_log(Path(folder), options.entrants))


if __name__ == "__main__":
    sys.exit(main())
