"""Pairs a Swiss round at tables of any size."""

from collections.abc import Iterable, Sequence

from rentier.domain.pairing.meetings import Meetings
from rentier.domain.pairing.swaps import swap_away_repeats
from rentier.domain.pairing.tables import FULL_TABLE, LARGEST_TABLE, table_sizes

# How far down the standing a table looks for a new face. The bound keeps a round linear in the size of the field.
LOOK_AHEAD_PLACES = 48


def swiss_round(
    order: Sequence[int],
    earlier: Iterable[Sequence[int]],
    size: int = FULL_TABLE,
    clubs: Sequence[str] = (),
    most: int = LARGEST_TABLE,
) -> list[tuple[int, ...]]:
    """Seat neighbours in the standing together, with few repeat meetings and few from one club.

    `order` is the standing, best first, `clubs` is in that order, and `earlier` has the seats of all earlier tables.
    Each table lists its entrants best first. Full tables come in the order of their best entrant, odd-sized ones last.
    """
    meetings = Meetings(order, earlier, clubs)
    tables = _seat_from_the_top(len(order), table_sizes(len(order), size, most), meetings)
    tables = swap_away_repeats(tables, meetings)
    tables.sort(key=lambda table: (len(table) != size, min(table)))
    return [tuple(order[place] for place in sorted(table)) for table in tables]


def _seat_from_the_top(entrants: int, sizes: Sequence[int], meetings: Meetings) -> list[list[int]]:
    # The best entrant is last, because taking from near the end of a list is cheap.
    waiting = list(reversed(range(entrants)))
    tables = []
    for size in sizes:
        table = [waiting.pop()]
        while len(table) < size:
            table.append(waiting.pop(best_to_join(table, waiting, meetings, LOOK_AHEAD_PLACES)))
        tables.append(table)
    return tables


def best_to_join(table: list[int], waiting: list[int], meetings: Meetings, look_ahead: int) -> int:
    """The index in `waiting` of the highest-placed entrant among those who know the table least."""
    best, least = -1, meetings.cost_of_joining(waiting[-1], table)
    if least:
        clubs, seated = meetings.clubs, [meetings.clubs[each] for each in table if meetings.clubs[each]]
        for index in range(-2, -1 - min(len(waiting), look_ahead), -1):
            # Club-mates alone often rule a candidate out, and are far cheaper to count than meetings.
            if seated.count(clubs[waiting[index]]) >= least:
                continue
            if (cost := meetings.cost_of_joining(waiting[index], table)) < least:
                best, least = index, cost
                if not least:
                    break
    return best
