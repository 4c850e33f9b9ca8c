"""Tail probabilities of the distributions that the statistical tests need."""

from math import erfc, exp, lgamma, log, log1p, sqrt

_MOST_TERMS = 100_000
_CLOSE_ENOUGH = 1e-13


def chi_squared_tail(statistic: float, freedom: int) -> float:
    """The chance of at least this statistic. With whole degrees of freedom it is a finite sum."""
    if statistic <= 0:
        return 1.0
    half, odd = statistic / 2, freedom % 2
    powers = (step + odd / 2 for step in range(freedom // 2))
    terms = sum(exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return min(1.0, terms + odd * erfc(sqrt(half)))


def log_binomial_tail(hits: float, misses: float, chance: float) -> float:
    """The logarithm of the chance of at least `hits` in `hits + misses` tries. Neither need be whole."""
    if hits <= 0 or chance >= 1:
        return 0.0
    a, b = hits, misses + 1
    if chance < (a + 1) / (a + b + 2):
        return _log_beta(a, b, chance)
    return log1p(-min(exp(_log_beta(b, a, 1 - chance)), 1 - _CLOSE_ENOUGH))


def binomial_both_tails(hits: int, tries: int, chance: float) -> float:
    """Twice the smaller tail."""
    above, below = log_binomial_tail(hits, tries - hits, chance), log_binomial_tail(tries - hits, hits, 1 - chance)
    return min(1.0, 2 * exp(min(above, below)))


def holm(chances: list[float]) -> list[float]:
    """Each p-value, corrected for all the others. It holds however the tests depend on each other."""
    corrected, least = [1.0] * len(chances), 0.0
    for rank, index in enumerate(sorted(range(len(chances)), key=chances.__getitem__)):
        corrected[index] = least = max(least, min(1.0, chances[index] * (len(chances) - rank)))
    return corrected


def _log_beta(a: float, b: float, x: float) -> float:
    """The regularised incomplete beta function, by its hypergeometric series. Below the mean the terms only shrink."""
    term = total = 1.0
    for n in range(_MOST_TERMS):
        term *= x * (a + b + n) / (a + 1 + n)
        total += term
        if term < total * _CLOSE_ENOUGH:
            break
    return a * log(x) + b * log1p(-x) + lgamma(a + b) - lgamma(a + 1) - lgamma(b) + log(total)
