"""Auditing a tournament beside hosting it, at two sizes. It takes about five minutes."""

import argparse
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.figures import Figure, report
from benchmarks.measure import Measurement, measure
from benchmarks.scale.event import host
from rentier.platform.process_pool import every_core


class _Runs(NamedTuple):
    hosting: Measurement
    export: Measurement
    audit: Measurement
    alone: Measurement


def _runs(folder: Path, entrants: int) -> _Runs:
    data, file = folder / str(entrants), folder / f"{entrants}.rlog"
    hosting = host(folder, entrants, "--data", data)
    export = measure("export", hosting.answer["id"], "-o", file, "--data", data)
    runs = _Runs(hosting, export, measure("audit", file), measure("audit", file, "--jobs", 1))
    if len(runs.audit.answer["games"]) != len(hosting.answer["tables"]):
        raise SystemExit("The audit did not cover every game.")
    return runs


def _figures(folder: Path, entrants: int) -> Iterator[Figure]:
    small, large = _runs(folder, entrants // 10), _runs(folder, entrants)
    games = [len(runs.hosting.answer["tables"]) for runs in (small, large)]
    title, cores = f"{games[1]:,} games", every_core()
    yield Figure(f"{title}: MB of the file", large.export.answer["bytes"] / 1e6)
    yield Figure(f"{title}: seconds to host", large.hosting.wall_s)
    yield Figure(f"{title}: seconds to export", large.export.wall_s)
    yield Figure(f"{title}: seconds to audit", large.audit.wall_s)
    yield Figure("The audit's CPU time, times that of hosting", large.audit.cpu_s / large.hosting.cpu_s, most=1)
    yield Figure(f"Cores kept busy, of {cores}", large.audit.cpu_s / large.audit.wall_s, least=0.8 * cores)
    yield Figure("Its speed, times that with one job", large.alone.wall_s / large.audit.wall_s)
    for name, (less, more) in {"audit": (small.audit, large.audit), "export": (small.export, large.export)}.items():
        yield Figure(f"The {name}: peak MB of its largest process", more.peak_mb)
        yield Figure(f"The {name}: that, times a tenth of the field's", more.peak_mb / less.peak_mb, most=1.2)
        yield Figure(
            f"The {name}: kB for each further game", 1000 * (more.peak_mb - less.peak_mb) / (games[1] - games[0])
        )


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.audit", description=__doc__)
    parser.add_argument("--entrants", type=int, default=2000)
    with tempfile.TemporaryDirectory(dir=".") as folder:  # the system's own may be in memory, where a sync is free
        return report(_figures(Path(folder), parser.parse_args().entrants))


if __name__ == "__main__":
    sys.exit(main())
