"""From command to acknowledgement, at a set rate."""

from benchmarks.figures import Figure
from benchmarks.remote.cost import PATIENCE_S
from benchmarks.remote.servers import Embedded, OnKafka
from rentier.tools.load.phases import load
from rentier.tools.load.plan import LoadPlan, Shape

RATE = 1000
# A game has one move under way at a time, so this many can keep 1,000 a second while a move takes up to 200 ms.
SHAPE = Shape(games=200, seats=4, connections=20, max_rounds=100)


def at_a_set_rate(host: Embedded | OnKafka, seconds: float) -> list[Figure]:
    """The last figure is the 99th percentile."""
    plan = LoadPlan(SHAPE, RATE, seconds, seconds / 2, verify=False, patience_s=PATIENCE_S)
    report = host.measure(lambda served: load(plan, served.target, finish_games=False))
    if report.stall:
        raise SystemExit(report.stall)
    name, delays = f"{RATE:,} moves a second, {host.name}", report.counts.delays
    return [
        Figure(f"{name}: the rate reached", report.span.moves / report.span.seconds, least=0.98 * RATE),
        Figure(f"{name}: median, ms", delays.percentile_ms(50) or float("inf")),
        Figure(f"{name}: 99th percentile, ms", delays.percentile_ms(99) or float("inf")),
    ]
