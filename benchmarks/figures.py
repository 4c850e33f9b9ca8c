"""What a benchmark finds."""

from collections.abc import Iterable
from typing import NamedTuple

# The house bots of a mixed field. With `expert` among them, its thinking would be most of what is timed.
QUICK_BOTS = ("random", "buyer", "cautious", "trader")


class Figure(NamedTuple):
    name: str
    value: float
    least: float = 0
    most: float = float("inf")


def report(figures: Iterable[Figure]) -> int:
    """Prints each beside its target, and returns 1 if any is missed."""
    missed = False
    for name, value, least, most in figures:
        target = f"at least {least}" if least else f"at most {most}" if most < float("inf") else ""
        verdict = "" if value <= most and (not least or least <= value) else "MISSED"
        missed |= bool(verdict)
        print(f"{name:64}{value:12,.2f}  {target:16}{verdict}", flush=True)
    return int(missed)
