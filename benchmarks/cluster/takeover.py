"""Whether taking over a partition costs more as its history grows."""

import statistics
import time
from collections.abc import Iterator

from benchmarks.cluster.bench import Bench, buyers, when_logged
from benchmarks.figures import Figure
from rentier.v1.game_pb2 import CONTROL_OUTSIDE

_TAKEOVERS = 5


def as_history_grows(bench: Bench) -> Iterator[Figure]:
    """The cluster has one partition. It has no auction service, so its first game stays live at an auction."""
    began_s, waiting = time.time(), buyers(2, "waits", 200)
    for entrant in waiting.entrants:
        entrant.control, entrant.bot = CONTROL_OUTSIDE, ""
    bench.open(waiting)
    when_logged(next(copy for copy, share in bench.game_shares().items() if share), "A game begins.", began_s)
    seconds = []
    for thousands in (range(1), range(1, 10)):
        for thousand in thousands:
            rich = buyers(4000, str(thousand), 4)
            rich.terms.options.start_cash = 10**6  # they buy all that they land on, and need no auction
            bench.wait_for(bench.open(rich))
        seconds.append(statistics.median(_takeover_s(bench) for _ in range(_TAKEOVERS)))
        yield Figure(f"takeover with {thousands.stop},000 finished games: seconds", seconds[-1])
    yield Figure("takeover with 10,000 against 1,000: times as long", seconds[1] / seconds[0], most=1.5)


def _takeover_s(bench: Bench) -> float:
    """From the heir's being given the partition to its resuming the live game."""
    shares = bench.game_shares()
    heir, owner = sorted(shares, key=shares.__getitem__)
    began_s = time.time()
    owner.stop()
    given_s = when_logged(heir, "Partitions are assigned.", began_s)
    took_s = when_logged(heir, "A game is resumed.", given_s) - given_s
    bench.mend()
    return took_s
