"""Fits a Bradley-Terry model to all games at once, so that their order cannot matter."""

from collections import Counter, defaultdict
from collections.abc import Collection, Generator, Mapping
from math import exp, log, sqrt
from statistics import fmean

from rentier.v1.ladder_log_pb2 import Rated, VersionRating

HOUSE_RATING = 1000
"""The mean of the house bots, which never change, and so fix the scale."""
INTERVAL_DEVIATIONS = 1.96

_POINTS_PER_LOGIT = 400 / log(10)
# Before its first game, a version is taken to be within about 500 points of the field. It keeps every rating finite.
_PRIOR_PRECISION = 1 / 1.5**2
_CLOSE_ENOUGH = 1e-4
_MOST_SWEEPS = 500


def rating(
    ahead: Mapping[tuple[int, int], int], table_size: int, wanted: Collection[int], house: Collection[int]
) -> Generator[None, None, Rated]:
    """A step at a time. It rates those of the `wanted` versions that have played."""
    # The pairs of one game are not independent: a place varies (n + 1) / 3 times as much as n - 1 coins would.
    weight = 3 / (table_size + 1)
    met, beaten = defaultdict[int, Counter[int]](Counter), Counter[int]()
    for (winner, loser), times in ahead.items():
        met[winner][loser] += times
        met[loser][winner] += times
        beaten[winner] += times
        yield
    rivals = {version: sorted(met[version].items()) for version in sorted(met)}
    odds, precision = dict.fromkeys(rivals, 1.0), dict[int, float]()
    for _ in range(_MOST_SWEEPS):
        largest_step = 0.0
        for version, met_by_it in rivals.items():
            expected, variance = _expected_wins(odds[version], met_by_it, odds)
            precision[version] = weight * variance + _PRIOR_PRECISION
            slope = weight * (beaten[version] - expected) - _PRIOR_PRECISION * log(odds[version])
            step = max(-1.0, min(1.0, slope / precision[version]))
            odds[version] *= exp(step)
            largest_step = max(largest_step, abs(step))
            yield
        if largest_step < _CLOSE_ENOUGH:
            break
        # At the optimum the mean is zero. Only the weak prior pulls it there, which would take thousands of sweeps.
        mean = exp(fmean(map(log, odds.values())))
        odds = {version: each / mean for version, each in odds.items()}
    return _on_the_scale(odds, precision, wanted, house)


def _expected_wins(own: float, rivals: list[tuple[int, int]], odds: Mapping[int, float]) -> tuple[float, float]:
    """Their mean and their variance."""
    mean = variance = 0.0
    for rival, times in rivals:
        chance = own / (own + odds[rival])
        mean += times * chance
        variance += times * chance * (1 - chance)
    return mean, variance


def _on_the_scale(
    odds: Mapping[int, float], precision: Mapping[int, float], wanted: Collection[int], house: Collection[int]
) -> Rated:
    origin = fmean([log(odds[version]) for version in house if version in odds] or [0])
    lines = [
        VersionRating(
            version=version,
            rating=round(HOUSE_RATING + _POINTS_PER_LOGIT * (log(odds[version]) - origin), 2),
            deviation=round(_POINTS_PER_LOGIT / sqrt(precision[version]), 2),
        )
        for version in wanted
        if version in odds
    ]
    return Rated(ratings=sorted(lines, key=lambda line: (-line.rating, line.version)))


def interval_of(line: VersionRating) -> tuple[float, float]:
    margin = INTERVAL_DEVIATIONS * line.deviation
    return round(line.rating - margin, 1), round(line.rating + margin, 1)
