import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from benchmarks.cluster import outage, speed, takeover
from benchmarks.cluster.bench import Bench
from benchmarks.figures import Figure, report
from deploy.local.infrastructure import infrastructure


def _figures() -> Iterator[Figure]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(dir="."))).absolute()
        kafka, postgres = infrastructure(folder)
        for server in (kafka, postgres):
            stack.callback(server.stop)
            server.start()
        everything = ["game", "game", "auction", "bank", "archive", "notification", "tournament"]
        with Bench(kafka, postgres, folder / "apart", 8).running(everything) as bench:
            yield from speed.against_the_embedded_log(bench)
            yield from speed.after_losing_a_game_service(bench)
            yield from outage.without_the_broker(bench)
        with Bench(kafka, postgres, folder / "single", 1).running(["game", "game", "bank tournament"]) as bench:
            yield from takeover.as_history_grows(bench)


if __name__ == "__main__":
    sys.exit(report(_figures()))
