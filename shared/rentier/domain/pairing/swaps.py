"""Swapping seats between nearby tables to undo repeat meetings.

Seating from the top leaves the last tables with whoever remains. Often no single swap helps them, so this is a tabu
search: it makes the best swap even if that is a step back, and does not move those two again for a while.
"""

from collections.abc import Iterator
from itertools import combinations, product
from typing import NamedTuple

from rentier.domain.pairing.meetings import Meetings

# Where one club is most of a large field, every table has a clash that no search can undo.
_MOST_SEARCHES = 24
_TABLES_IN_A_SEARCH = 10
_SWAPS_WITHOUT_GAIN = 24
_SWAPS_AT_REST = 2


class _Swap(NamedTuple):
    """Ordered so that the least is the best: the greatest saving, then the closest pair, then the lowest placed."""

    added_cost: int
    gap: int
    height: int
    one: int
    other: int


def swap_away_repeats(tables: list[list[int]], meetings: Meetings) -> list[list[int]]:
    """Tables of the same sizes that cost no more than before. Only those near a repeat change, the lowest first."""
    tables = list(tables)
    index, searches = len(tables) - 1, _MOST_SEARCHES
    while index >= 0 and searches:
        if meetings.cost_of_table(tables[index]):
            searches -= 1
            start = max(0, min(index - _TABLES_IN_A_SEARCH // 2, len(tables) - _TABLES_IN_A_SEARCH))
            nearby = slice(start, start + _TABLES_IN_A_SEARCH)
            tables[nearby] = _search(tables[nearby], meetings)
            index = start
        index -= 1
    return tables


def _search(tables: list[list[int]], meetings: Meetings) -> list[list[int]]:
    best = tables
    cost = best_cost = sum(meetings.cost_of_table(table) for table in tables)
    moved: list[int] = []
    fruitless = 0
    while best_cost and fruitless < _SWAPS_WITHOUT_GAIN:
        resting = set(moved[-2 * _SWAPS_AT_REST :])
        allowed = (
            swap
            for swap in _swaps(tables, meetings)
            if cost + swap.added_cost < best_cost or resting.isdisjoint((swap.one, swap.other))
        )
        if (swap := min(allowed, default=None)) is None:
            break
        exchange = {swap.one: swap.other, swap.other: swap.one}
        tables = [[exchange.get(place, place) for place in table] for table in tables]
        moved += exchange
        cost += swap.added_cost
        fruitless += 1
        if cost < best_cost:
            best, best_cost, fruitless = tables, cost, 0
    return best


def _swaps(tables: list[list[int]], meetings: Meetings) -> Iterator[_Swap]:
    """Every swap that moves someone away from an entrant they have met."""
    cost_at = {place: [meetings.cost_of_joining(place, each) for each in tables] for table in tables for place in table}
    for here, there in combinations(range(len(tables)), 2):
        for one, other in product(tables[here], tables[there]):
            if before := cost_at[one][here] + cost_at[other][there]:
                after = cost_at[one][there] + cost_at[other][here] - 2 * meetings.cost(one, other)
                yield _Swap(after - before, abs(one - other), -max(one, other), one, other)
