"""Points, tie-breaks and the standings."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import lcm

from rentier.pairing.plan import POINTS


@dataclass(frozen=True)
class Result:
    """One finished table. `ranking` is best first, and `worth` is in the order of `ranking`.

    A void table has neither: nobody scores, but it counts as played and its entrants have met.
    """

    seats: tuple[int, ...]
    ranking: tuple[int, ...]
    worth: tuple[int, ...]

    def __post_init__(self) -> None:
        if len(set(self.seats)) != len(self.seats) or len(self.seats) < 2:
            raise ValueError(f"A table seats at least two entrants, each once, not {self.seats}.")
        if self.ranking and sorted(self.ranking) != sorted(self.seats):
            raise ValueError(f"The ranking {self.ranking} is not of the entrants {self.seats}.")
        if len(self.worth) != len(self.ranking):
            raise ValueError(f"The ranking {self.ranking} needs one worth for each place, not {self.worth}.")


@dataclass(frozen=True)
class Standing:
    """One line of the standings. `opposition` is in hundredths of a point."""

    rank: int
    entrant: int
    points: int
    wins: int
    opposition: int
    worth: int
    played: int


def standings(
    draw: Sequence[int], results: Iterable[Result], points: Mapping[int, Sequence[int]] = POINTS
) -> list[Standing]:
    """Rank every entrant of `draw` by points, wins, opposition, worth and, last, their place in the draw."""
    tables = list(results)
    played = Counter(entrant for table in tables for entrant in table.seats)
    _check_draw(draw, played)
    wins = Counter(table.ranking[0] for table in tables if table.ranking)
    scored: Counter[int] = Counter()
    worth: Counter[int] = Counter()
    for table in tables:
        for place, entrant in enumerate(table.ranking):
            scored[entrant] += points[len(table.seats)][place]
            worth[entrant] += table.worth[place]
    opposition = _opposition(tables, scored)
    # The sort is stable, which leaves the last ties to the draw.
    order = sorted(draw, key=lambda each: (-scored[each], -wins[each], -opposition[each], -worth[each]))
    return [
        Standing(rank, each, scored[each], wins[each], opposition[each], worth[each], played[each])
        for rank, each in enumerate(order, start=1)
    ]


def _check_draw(draw: Sequence[int], seated: Iterable[int]) -> None:
    if len(set(draw)) != len(draw):
        raise ValueError("The draw names an entrant twice.")
    if strangers := set(seated).difference(draw):
        raise ValueError(f"Entrant {min(strangers)} has a result but is not in the draw.")


def _opposition(tables: Sequence[Result], scored: Counter[int]) -> Counter[int]:
    # The means are summed exactly and rounded once: rounding each would split entrants who are truly level.
    denominator = lcm(*{len(table.seats) - 1 for table in tables})
    parts: Counter[int] = Counter()
    for table in tables:
        total = sum(scored[entrant] for entrant in table.seats)
        for entrant in table.seats:
            parts[entrant] += (total - scored[entrant]) * denominator // (len(table.seats) - 1)
    return Counter({entrant: part * 100 // denominator for entrant, part in parts.items()})
