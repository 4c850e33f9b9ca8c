"""The house bot `expert`. docs/expert.md says how it plays, and `python -m training.expert` fits its weights.

So that a seed repeats on any machine, this package computes only what IEEE 754 fixes to the last bit: the four
operations, `sqrt` and `fsum`. `exp`, `log` and `**` differ between C libraries, and `sum` between Pythons.
"""

from rentier.bots.expert.bot import Expert
from rentier.bots.expert.evaluation import winning_chances

__all__ = ["Expert", "winning_chances"]
