"""What it costs to seat two entrants together again.

Entrants are known here by their place in the standing, so the gap between two numbers is how far apart they stand.
"""

from collections.abc import Iterable, Sequence
from itertools import combinations, permutations


class Meetings:
    """The earlier meetings of the entrants in `order`. Those who have left the field are passed over."""

    def __init__(self, order: Sequence[int], earlier: Iterable[Sequence[int]]) -> None:
        place_of = {entrant: place for place, entrant in enumerate(order)}
        if len(place_of) != len(order):
            raise ValueError("The standing names an entrant twice.")
        self._times: list[dict[int, int]] = [{} for _ in order]
        for seats in earlier:
            for one, other in permutations([place_of[each] for each in seats if each in place_of], 2):
                self._times[one][other] = self._times[one].get(other, 0) + 1

    def cost(self, one: int, other: int) -> int:
        """Squared, so that repeats spread over many pairs before any pair has another."""
        return self._times[one].get(other, 0) ** 2

    def cost_of_joining(self, one: int, table: Iterable[int]) -> int:
        times = self._times[one]
        return sum(times[other] ** 2 for other in table if other in times)

    def cost_of_table(self, table: Iterable[int]) -> int:
        return sum(self.cost(one, other) for one, other in combinations(table, 2))
