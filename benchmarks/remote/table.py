"""The table of results: each measure beside the peer's, with its target."""

from collections.abc import Sequence
from typing import NamedTuple

_HEADINGS = ("", "rentier", "boardgame.io", "times", "must reach", "aim", "")
_LINE = "{:70}{:>11}{:>14}{:>7}{:>12}{:>11}  {}"


class Row(NamedTuple):
    """With a `unit`, `must` and `aim` are upper limits in it. Otherwise they are multiples of the peer's."""

    measure: str
    ours: float
    theirs: float | None
    must: float
    aim: float
    unit: str = ""

    @property
    def is_missed(self) -> bool:
        if self.unit:
            return self.ours > self.must
        return self.theirs is not None and self.ours < self.must * self.theirs

    def cells(self) -> tuple[str, ...]:
        figures = [_shown(figure, self.unit) for figure in (self.ours, self.theirs)]
        times = "" if self.unit or self.theirs is None else f"{self.ours / self.theirs:.2f}"
        targets = [f"{target:g} {self.unit or 'times'}" for target in (self.must, self.aim)]
        return self.measure, *figures, times, *targets, "MISSED" if self.is_missed else ""


def _shown(figure: float | None, unit: str) -> str:
    return "" if figure is None else f"{figure:,.1f} {unit}" if unit else f"{figure:,.0f}"


def print_table(rows: Sequence[Row]) -> None:
    print()
    for cells in (_HEADINGS, *(row.cells() for row in rows)):
        print(_LINE.format(*cells).rstrip())
