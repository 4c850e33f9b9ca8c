"""The value of each tie-break, for every entrant."""

from collections.abc import Hashable, Sequence
from itertools import accumulate, combinations
from operator import add

from rentier.domain.pairing.scores import Scores

LOWER_WINS = ("seed", "lot")


def values_of(
    name: str, tally: Scores, draw: Sequence[int], seeding: Sequence[int], before: Sequence[Sequence[float]]
) -> Sequence[float]:
    """`before` has the values of whatever counts before this tie-break."""
    match name:
        case "wins":
            return list(map(add, tally.wins, tally.wins_by_bye))
        case "opposition":
            return [hundredths / 100 for hundredths in tally.opposition()]
        case "worth":
            return list(map(add, tally.worth, tally.worth_by_bye))
        case "head_to_head":
            return _head_to_head(tally, list(zip(*before, strict=True)))
        case "best_rounds":
            return [sum(scores) - min(scores, default=0) for scores in _scores(tally)]
        case "progress":
            return [sum(accumulate(scores)) for scores in _scores(tally)]
        case "best_worth":
            return tally.best_worth
        case "seed":
            return places_in(seeding)
        case "lot":
            return places_in(draw)
    raise ValueError(f"There is no tie-break {name!r}.")


def places_in(order: Sequence[int]) -> list[int]:
    """From 1, by entrant."""
    places = [0] * len(order)
    for place, each in enumerate(order, start=1):
        places[each] = place
    return places


def _scores(tally: Scores) -> list[tuple[int, ...]]:
    return list(zip(*tally.by_round, strict=True)) or [()] * len(tally.points)


def _head_to_head(tally: Scores, level: Sequence[Hashable]) -> list[int]:
    # A balance within the whole group, since three who beat each other in a ring have no order pair by pair.
    balance = [0] * len(level)
    for seated in tally.rounds:
        for table in seated.tables:
            for game in table.games.values():
                for above, below in combinations(game.ranking + game.absent, 2):
                    if level[above] == level[below] and above in game.ranking:
                        balance[above] += 1
                        balance[below] -= 1
    return balance
