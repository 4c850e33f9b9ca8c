"""Plans a whole league at tables of more than two. Entrants are known by their place in the draw."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import permutations, product
from random import Random

from rentier.domain.pairing.league_meetings import LeagueMeetings

Timetable = tuple[tuple[tuple[int, ...], ...], ...]

# Above this, a search that is quick enough gains little on making each round as it comes.
_LARGEST_SEARCHED_FIELD = 100
_TRIES_PER_SEAT = 400
_MOST_TRIES = 60_000
_TIMES_IN_GF4 = ((0, 0, 0, 0), (0, 1, 2, 3), (0, 2, 3, 1), (0, 3, 1, 2))


@lru_cache(maxsize=16)
def timetable(entrants: int, size: int, rounds: int, most: int) -> Timetable | None:
    """None for a field that is too large to plan."""
    if size in (3, 4, 5):
        for dimensions in range(2, entrants.bit_length()):
            if size**dimensions == entrants:
                cycle = _parallel_lines(size, dimensions)
                return tuple(cycle[number % len(cycle)] for number in range(rounds))
    return _searched(entrants, size, rounds, most) if entrants <= _LARGEST_SEARCHED_FIELD else None


def _parallel_lines(size: int, dimensions: int) -> Timetable:
    """Entrants are the points of a finite space, and a round its lines in one direction. Two points have one line."""

    def along(point: Sequence[int], direction: Sequence[int], steps: int) -> tuple[int, ...]:
        pairs = zip(point, direction, strict=True)
        return tuple(at ^ _TIMES_IN_GF4[by][steps] if size == 4 else (at + by * steps) % size for at, by in pairs)

    place_of = {point: place for place, point in enumerate(product(range(size), repeat=dimensions))}
    return tuple(
        tuple(
            tuple(place_of[along(point, direction, steps)] for steps in range(size))
            for point in place_of
            if not point[direction.index(1)]
        )
        for direction in place_of
        if next(filter(None, direction), 0) == 1
    )


def _searched(entrants: int, size: int, rounds: int, most: int) -> Timetable:
    league, plan = LeagueMeetings(range(entrants)), []
    met = [[0] * entrants for _ in range(entrants)]
    for _ in range(rounds):
        plan.append([list(table) for table in league.next_round(range(entrants), size, most)])
        league.note_round(plan[-1])
        for one, other in (pair for table in plan[-1] for pair in permutations(table, 2)):
            met[one][other] += 1
    if len(plan[0]) > 1:
        _even_out(plan, met, min(_MOST_TRIES, _TRIES_PER_SEAT * entrants * rounds))
    return tuple(tuple(map(tuple, tables)) for tables in plan)


def _even_out(plan: list[list[list[int]]], met: list[list[int]], tries: int) -> None:
    """Lowers the sum of the squares of `met` by swaps within a round. Those that gain nothing lead on to others."""
    # Of a seeded generator, only `random` is promised to stay the same in every Python.
    luck = Random(0).random
    for _ in range(tries):
        tables = plan[int(luck() * len(plan))]
        index = int(luck() * len(tables))
        here, there = tables[index], tables[index - 1 - int(luck() * (len(tables) - 1))]
        one, other = here.pop(int(luck() * len(here))), there.pop(int(luck() * len(there)))
        ones, others, added = met[one], met[other], 0
        for each in here:
            added += others[each] - ones[each] + 1
        for each in there:
            added += ones[each] - others[each] + 1
        if added <= 0:
            for table, leaves, joins in ((here, one, other), (there, other, one)):
                for each in table:
                    met[leaves][each] = met[each][leaves] = met[each][leaves] - 1
                    met[joins][each] = met[each][joins] = met[each][joins] + 1
            one, other = other, one
        here.append(one)
        there.append(other)
