"""Pairs a Swiss round at tables of two, and never repeats a pairing that could be avoided.

Entrants are known inside by their place in the standing.
"""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from itertools import combinations

from rentier.domain.pairing.meetings import Meetings
from rentier.domain.pairing.swiss_tables import LOOK_AHEAD_PLACES, best_to_join

# Matching takes cubic time, so in a larger field it pairs only the lowest places.
_MATCHED_PLACES = 128
_DRAW_BYTES = 5


def swiss_pairs(
    order: Sequence[int], earlier: Iterable[Sequence[int]], clubs: Sequence[str], may_rest: Sequence[int]
) -> tuple[list[tuple[int, ...]], tuple[int, ...]]:
    """The tables, best first, and the bye. In an odd field, `may_rest` are its candidates in order of preference."""
    meetings, place_of = Meetings(order, earlier, clubs), {entrant: place for place, entrant in enumerate(order)}
    # By Dirac's theorem, any 2m + 2 who have each met at most m others can be paired afresh, whoever they are.
    matched = max(_MATCHED_PLACES, 2 * meetings.most_opponents + 2)
    resting = [place_of[each] for each in (may_rest if len(order) <= matched + 1 else may_rest[:1])]
    waiting = sorted(set(range(len(order))).difference(resting), reverse=True)
    look_ahead, pairs = LOOK_AHEAD_PLACES + meetings.most_opponents, []
    while len(waiting) > matched:
        best = waiting.pop()
        pairs.append((best, waiting.pop(best_to_join([best], waiting, meetings, look_ahead))))
    rest, byes = _best_matching(sorted(waiting + resting), resting, meetings)
    return [(order[one], order[other]) for one, other in pairs + rest], tuple(order[place] for place in byes)


def _best_matching(
    places: Sequence[int], resting: Sequence[int], meetings: Meetings
) -> tuple[list[tuple[int, int]], list[int]]:
    """The aims, in order: the fewest repeats, the preferred bye, the fewest pairs of one club, the nearest places.

    A fixed draw comes last. It leaves one best matching, so an audit finds the same with any version of the library.
    """
    import rustworkx  # only this format needs it

    # Each weight is more than all the lesser aims can add up to in a whole round.
    count = len(places)
    gap_weight = count << 8 * _DRAW_BYTES
    club_weight = gap_weight * count**3
    bye_weight = club_weight * count
    repeat_weight = bye_weight * count

    def cost(one: int, other: int) -> int:
        repeats, is_one_club = meetings.repeats_and_club(places[one], places[other])
        draw = int.from_bytes(sha256(b"%d %d" % (one, other)).digest()[:_DRAW_BYTES])
        return repeats * repeat_weight + is_one_club * club_weight + (other - one) ** 2 * gap_weight + draw

    # The bye is one more node, which only its candidates can be matched with.
    edges = [(one, other, cost(one, other)) for one, other in combinations(range(count), 2)]
    edges += [(places.index(place), count, rank * bye_weight) for rank, place in enumerate(resting)]
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list(edges)
    above_all = 1 + max(weight for _, _, weight in edges)
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=lambda each: above_all - each)
    found = sorted(map(sorted, matching))
    pairs = [(places[one], places[other]) for one, other in found if other < count]
    return pairs, [places[one] for one, other in found if other == count]
