"""Skill ratings, and the confidence interval of a win rate."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist

from rentier.domain.pairing.history import Entrant, SeatedRound

# The mu and sigma that openskill gives a newcomer.
DEFAULT_RATING = (25.0, 25.0 / 3.0)
_Z_95 = NormalDist().inv_cdf(0.975)


Rated = dict[tuple[tuple[float, float], ...], list[tuple[float, float]]]
"""From a game's ratings before it, in the order of its ranking, to those after."""


def ratings_after(
    entrants: Sequence[Entrant], rounds: Sequence[SeatedRound], known: Rated
) -> list[tuple[float, float]]:
    """A void game rates nobody, and absence is no evidence of skill, whether one's own or an opponent's.

    The model is slow, and live standings ask again after each result, so its answers are kept in `known`.
    """
    from openskill.models import PlackettLuce  # slow to import, and most commands never need it

    model = PlackettLuce()
    ratings = [each.rating or DEFAULT_RATING for each in entrants]
    games = (game for seated in rounds for table in seated.tables for _, game in sorted(table.games.items()))
    for game in games:
        if len(game.ranking) > 1:
            if (before := tuple(ratings[each] for each in game.ranking)) not in known:
                known[before] = [(x.mu, x.sigma) for (x,) in model.rate([[model.rating(*each)] for each in before])]
            for each, rating in zip(game.ranking, known[before], strict=True):
                ratings[each] = rating
    return ratings


def win_interval(wins: float, games: float) -> tuple[float, float]:
    """Wilson's 95% interval for the chance of winning a game.

    It assumes independent games with one chance of winning. Swiss rounds give winners harder tables, and the games of a
    duplicate table share their dice, so there it is a guide.
    """
    if not 0 <= wins <= games:
        raise ValueError(f"Nobody wins {wins} of {games} games.")
    if not games:
        return 0.0, 1.0
    centre = (wins + _Z_95**2 / 2) / (games + _Z_95**2)
    reach = _Z_95 * sqrt(wins * (games - wins) / games + _Z_95**2 / 4) / (games + _Z_95**2)
    return centre - reach if wins else 0.0, centre + reach if wins < games else 1.0
