"""Pairs a round so that the best seeds are kept apart."""

from collections.abc import Iterable, Sequence

from rentier.domain.pairing.meetings import Meetings
from rentier.domain.pairing.tables import table_sizes

# The bound keeps a round linear in the size of the field, and an entrant near the table that their seed earned.
_FARTHEST_SWAP_TABLES = 8


def seeded_round(
    order: Sequence[int], earlier: Iterable[Sequence[int]], size: int, clubs: Sequence[str], most: int
) -> list[tuple[int, ...]]:
    """Deals the seeds to the tables to and fro, so that the best meets the worst. `clubs` is in the order of seeds."""
    sizes = sorted(table_sizes(len(order), size, most))
    tables: list[list[int]] = [[] for _ in sizes]
    places = iter(range(len(order)))
    for deal in range(sizes[-1]):
        takers = [table for table, seats in zip(tables, sizes, strict=True) if deal < seats]
        for table in reversed(takers) if deal % 2 else takers:
            table.append(next(places))
    meetings = Meetings(order, earlier, clubs)
    for deal in range(1, sizes[-1]):
        _swap_within_deal([table for table in tables if deal < len(table)], deal, meetings)
    tables.sort(key=lambda table: len(table) != size)
    return [tuple(order[place] for place in table) for table in tables]


def _swap_within_deal(tables: Sequence[list[int]], deal: int, meetings: Meetings) -> None:
    """Only entrants of one deal change places, so each table keeps one of every strength."""
    cost, better = meetings.cost_of_joining, [table[:deal] for table in tables]
    steps = [sign * gap for gap in range(1, _FARTHEST_SWAP_TABLES + 1) for sign in (1, -1)]
    costs = [cost(table[deal], seated) for table, seated in zip(tables, better, strict=True)]
    for here, table in enumerate(tables):
        for step in steps:
            if not costs[here]:
                break
            if 0 <= (there := here + step) < len(tables):
                other = tables[there]
                if (mine := cost(other[deal], better[here])) >= costs[here]:
                    continue
                if mine + (theirs := cost(table[deal], better[there])) < costs[here] + costs[there]:
                    table[deal], other[deal], costs[here], costs[there] = other[deal], table[deal], mine, theirs
