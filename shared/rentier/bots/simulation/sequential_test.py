"""Decides from pairs of games whether one version of a bot wins more often than another, as soon as that is clear.

It is two generalised sequential probability ratio tests (SPRT). One weighs "no difference" against "better by the
margin", and the other weighs it against "worse by the margin".
"""

from dataclasses import dataclass, field
from math import log, sqrt
from typing import Literal

Verdict = Literal["better", "worse", "same", "undecided"]


@dataclass
class SequentialTest:
    margin: float  # the least difference in win rate that matters
    alpha: float  # the chance of calling equal versions different, in either direction
    beta: float  # the chance of missing a difference of `margin`
    gains: int = 0  # pairs in which only the new version won
    losses: int = 0  # pairs in which only the old one did
    ties: int = 0
    verdict: Verdict = "undecided"
    _ruled_out: set[Verdict] = field(default_factory=set)

    @property
    def pairs(self) -> int:
        return self.gains + self.losses + self.ties

    def add(self, new_won: bool, old_won: bool) -> None:
        """Call it only while the verdict is "undecided"."""
        self.gains += new_won and not old_won
        self.losses += old_won and not new_won
        self.ties += new_won == old_won
        if_equal = self._log_likelihood(0)
        sides: dict[Verdict, float] = {"better": self.margin, "worse": -self.margin}
        for side in sides.keys() - self._ruled_out:
            ratio = self._log_likelihood(sides[side]) - if_equal
            if ratio >= log(2 / self.alpha):
                self.verdict = side
            elif ratio <= log(self.beta):
                self._ruled_out.add(side)
        if len(self._ruled_out) == len(sides):
            self.verdict = "same"

    def _log_likelihood(self, difference: float) -> float:
        """Of the pairs so far, if a gain is likelier than a loss by `difference`, and ties are as fits them best."""
        more, fewer = (self.gains, self.losses) if difference >= 0 else (self.losses, self.gains)
        gap, pairs = abs(difference), self.pairs
        # The chance of the rarer result is the root of a quadratic, at which the likelihood's derivative is zero.
        linear = gap * (more + 3 * fewer + 2 * self.ties) - more - fewer
        rarer = (sqrt(linear**2 + 8 * pairs * fewer * gap * (1 - gap)) - linear) / (4 * pairs)
        chances = (more, rarer + gap), (fewer, rarer), (self.ties, 1 - 2 * rarer - gap)
        return sum(count * log(chance) for count, chance in chances if count)
