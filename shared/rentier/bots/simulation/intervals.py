"""The 95% interval of a win rate, when the games come in groups that share their dice."""

from collections.abc import Mapping

from rentier.domain.pairing.ratings import win_interval

# A few groups may look alike by chance. So the spread counts this many more, whose games all end the same way.
_CAUTIOUS_GROUPS = 2


def grouped_interval(groups: Mapping[int, int], size: int) -> tuple[float, float]:
    """`groups` says how many groups of `size` games had each number of wins.

    It is Wilson's interval, for the number of independent games that would give a win rate of the same variance.
    """
    count, wins = sum(groups.values()), sum(won * times for won, times in groups.items())
    rate, games = wins / (count * size), float(count)
    if size > 1 and 0 < rate < 1:
        spread = sum(times * (won / size - rate) ** 2 for won, times in groups.items()) / (rate * (1 - rate))
        games /= min(1, (spread + _CAUTIOUS_GROUPS) / (count - 1 + _CAUTIOUS_GROUPS))
    return win_interval(rate * games, games)
