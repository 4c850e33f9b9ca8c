"""How good an entrant is, and how sure that is."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist

from rentier.pairing.facts import Entrant, SeatedRound

# The mu and sigma that openskill gives a newcomer.
DEFAULT_RATING = (25.0, 25.0 / 3.0)
_Z_95 = NormalDist().inv_cdf(0.975)


def ratings_after(entrants: Sequence[Entrant], rounds: Sequence[SeatedRound]) -> list[tuple[float, float]]:
    """A void game rates nobody, and absence is no evidence of skill, whether one's own or an opponent's."""
    from openskill.models import PlackettLuce  # slow to import, and most commands never need it

    model = PlackettLuce()
    ratings = [each.rating or DEFAULT_RATING for each in entrants]
    games = (game for seated in rounds for table in seated.tables for _, game in sorted(table.games.items()))
    for game in games:
        if len(game.ranking) > 1:
            rated = model.rate([[model.rating(*ratings[each])] for each in game.ranking])
            for each, (rating,) in zip(game.ranking, rated, strict=True):
                ratings[each] = (rating.mu, rating.sigma)
    return ratings


def win_interval(wins: int, games: int) -> tuple[float, float]:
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
