"""The cost of seating two entrants together, if they have met or share a club.

Entrants are known here by their place in the standing, so the gap between two numbers is how far apart they stand.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import combinations

# More than a whole table of one club, which costs 1 a pair: clubs are never kept apart at the price of a repeat.
_REPEAT = 16


class Meetings:
    """The earlier meetings of the entrants in `order`. Those who have left the field are passed over."""

    def __init__(self, order: Sequence[int], earlier: Iterable[Sequence[int]], clubs: Sequence[str] = ()) -> None:
        """`clubs` is in the same order, with an empty name for no club."""
        place_of = {entrant: place for place, entrant in enumerate(order)}
        if len(place_of) != len(order):
            raise ValueError("The standing names an entrant twice.")
        self.clubs = clubs or [""] * len(order)
        # Flat lists are far cheaper to build than counts, and most pairs are never asked about.
        self._met: list[list[int]] = [[] for _ in order]
        for seats in earlier:
            places = [place_of[each] for each in seats if each in place_of]
            for place in places:
                self._met[place] += places

    @cached_property
    def most_opponents(self) -> int:
        """The most others that any one entrant has met."""
        return max((len(set(met)) - 1 for met in self._met if met), default=0)

    def repeats_and_club(self, one: int, other: int) -> tuple[int, int]:
        """The square of how often two have met, and 1 if they share a club."""
        return divmod(self.cost(one, other), _REPEAT)

    def cost(self, one: int, other: int) -> int:
        return self.cost_of_joining(one, (other,))

    def cost_of_joining(self, one: int, table: Iterable[int]) -> int:
        """Squared, so that repeats spread over many pairs before any pair has another."""
        met, clubs, cost = self._met[one], self.clubs, 0
        club = clubs[one]
        for other in table:
            if other != one:
                if other in met:
                    cost += _REPEAT * met.count(other) ** 2
                if club and club == clubs[other]:
                    cost += 1
        return cost

    def cost_of_table(self, table: Iterable[int]) -> int:
        return sum(self.cost(one, other) for one, other in combinations(table, 2))
