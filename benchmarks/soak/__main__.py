import shutil
import sys
import tempfile
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from benchmarks.cluster.bench import Bench
from benchmarks.figures import Figure, report
from benchmarks.soak.run import SERVICES, soak
from deploy.local.infrastructure import infrastructure


def _figures(options: Namespace, folder: Path) -> Iterator[Figure]:
    with ExitStack() as stack:
        kafka, postgres = infrastructure(folder)
        for server in (kafka, postgres):
            stack.callback(server.stop)
            server.start()
        bench = stack.enter_context(Bench(kafka, postgres, folder / "soak", 8).running(SERVICES))
        yield from soak(bench, 60 * options.minutes, options.every, options.games, options.rate)


def _main() -> int:
    parser = ArgumentParser(prog="python -m benchmarks.soak")
    parser.add_argument("--minutes", type=float, default=20, help="of load")
    parser.add_argument("--every", type=float, default=30, help="seconds from one kill to the next")
    parser.add_argument("--games", type=int, default=100, help="at once")
    parser.add_argument("--rate", type=int, default=200, help="moves a second")
    options = parser.parse_args()
    Path(".tools").mkdir(exist_ok=True)
    folder = Path(tempfile.mkdtemp(prefix="soak-", dir=".tools")).absolute()
    print(f"The logs are in {folder}, and stay there if anything is missed.", flush=True)
    if not (missed := report(_figures(options, folder))):
        shutil.rmtree(folder)
    return missed


if __name__ == "__main__":
    sys.exit(_main())
