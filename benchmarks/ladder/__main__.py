"""How soon a ladder ranks bots of known strength, and whether it slows down as its games pile up."""

import argparse
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.figures import Figure, report
from benchmarks.ladder import field, growth, ranking

_PARTS = ("order", "ranking", "growth")


def _figures(options: argparse.Namespace, folder: Path) -> Iterator[Figure]:
    if "order" in options.only:
        yield from field.order(options.bots, options.simulated, options.seed)
    if "ranking" in options.only:
        plan = ranking.Plan(options.bots, options.minutes, options.every, options.to_the_end, options.seed)
        yield from ranking.figures(folder / "ranking", plan)
    if "growth" in options.only:
        yield from growth.figures(folder, options.bots, options.games)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.ladder", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=_PARTS, default=_PARTS, help="only these parts")
    parser.add_argument("--bots", type=int, default=60, help="how many are submitted")
    parser.add_argument("--seed", type=int, default=1, help="for the simulated games, and the order of submission")
    parser.add_argument("--simulated", type=int, default=3000, help="order: how many games confirm it")
    parser.add_argument("--minutes", type=float, default=60, help="ranking: it stops after this long, 60 at most")
    parser.add_argument("--every", type=float, default=60, help="ranking: the seconds between readings")
    parser.add_argument("--to-the-end", action="store_true", help="ranking: goes on once the target is reached")
    parser.add_argument("--games", type=int, default=4000, help="growth: it compares these with ten times as many")
    options = parser.parse_args()
    if options.bots < 4 or options.games < 4 or options.every <= 0 or not 0 < options.minutes <= 60:
        parser.error("--bots and --games must be at least 4, --every above 0, and --minutes above 0 and at most 60")
    with tempfile.TemporaryDirectory(dir=".") as folder:  # the system's own may be in memory, where a sync is free
        return report(_figures(options, Path(folder)))


if __name__ == "__main__":
    sys.exit(main())
