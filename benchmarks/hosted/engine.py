"""`rentier simulate`."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.figures import Figure
from benchmarks.measure import measure
from benchmarks.peer import peer_turns_per_cpu_second

_CALL = ("simulate", "--bots", "buyer,buyer,buyer,buyer", "--games", 4000, "--seed", 1)


def speed(yardstick: Path | None) -> Iterator[Figure]:
    before = peer_turns_per_cpu_second(yardstick)
    alone = measure(*_CALL)
    peer = (before + peer_turns_per_cpu_second(yardstick)) / 2
    turns_per_s = alone.answer["turns"] / alone.cpu_s
    yield Figure("simulate: turns per CPU-second", turns_per_s)
    yield Figure("simulate: times the peer", turns_per_s / peer, least=3)
    yield Figure("simulate: peak MB", alone.peak_mb)
    yield Figure("simulate: two jobs against one", alone.wall_s / measure(*_CALL, "--jobs", 2).wall_s, least=1.6)
