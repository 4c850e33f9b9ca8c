import argparse
import asyncio
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import pages
from benchmarks.figures import Figure, report
from benchmarks.pages.crowd import crowd
from benchmarks.pages.standings import standings
from rentier.server.open_files import allow_many_connections


def _figures(only: str | None, folder: Path) -> Iterator[Figure]:
    if only != "crowd":
        yield from asyncio.run(standings(folder / "standings"))
    if only != "standings":
        yield from crowd(folder)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.pages", description=pages.__doc__)
    parser.add_argument("only", nargs="?", choices=("standings", "crowd"))
    allow_many_connections()
    with tempfile.TemporaryDirectory(dir=".") as scratch:
        sys.exit(report(_figures(parser.parse_args().only, Path(scratch).resolve())))
