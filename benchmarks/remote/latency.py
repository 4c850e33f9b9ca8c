"""From command to acknowledgement, at a set rate."""

from collections.abc import Iterator

from benchmarks.figures import Figure
from benchmarks.remote.cost import PATIENCE_S
from benchmarks.remote.servers import Embedded, OnKafka
from rentier.tools.load.phases import load
from rentier.tools.load.plan import LoadPlan, Shape

# A game has one move under way at a time, so this many can keep 1,000 a second while a move takes up to 200 ms.
_SHAPE = Shape(games=200, seats=4, connections=20, max_rounds=100)


def at_a_set_rate(host: Embedded | OnKafka, rate: int, seconds: float, most_ms: float) -> Iterator[Figure]:
    plan = LoadPlan(_SHAPE, rate, seconds, seconds / 2, verify=False, patience_s=PATIENCE_S)
    report = host.measure(lambda served: load(plan, served.target, finish_games=False))
    if report.stall:
        raise SystemExit(report.stall)
    name, delays = f"{rate:,} moves a second, {host.name}", report.counts.delays
    yield Figure(f"{name}: the rate reached", report.span.moves / report.span.seconds, least=0.98 * rate)
    yield Figure(f"{name}: median, ms", delays.percentile_ms(50) or float("inf"))
    yield Figure(f"{name}: 99th percentile, ms", delays.percentile_ms(99) or float("inf"), most=most_ms)
