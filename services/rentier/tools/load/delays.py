"""Percentiles of any number of delays, in a fixed amount of memory."""

import math
from collections import Counter

_STEPS = 100  # for each factor of e, so a percentile is at most 1% too high
_LEAST_S = 1e-6


class Delays:
    def __init__(self) -> None:
        self._counts: Counter[int] = Counter()

    def add(self, seconds: float) -> None:
        self._counts[math.ceil(math.log(max(seconds, _LEAST_S)) * _STEPS)] += 1

    def percentile_ms(self, percent: float) -> float | None:
        left = self._counts.total() * percent / 100
        for step, count in sorted(self._counts.items()):
            if (left := left - count) <= 0:
                return 1000 * math.exp(step / _STEPS)
        return None
