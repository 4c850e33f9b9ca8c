"""The house bot `expert`.

So that a seed repeats on any machine, this package computes only what IEEE 754 fixes to the last bit: the four
operations, `sqrt` and `fsum`. `exp`, `log` and `**` differ between C libraries, and `sum` between Pythons.
"""

from rentier.bots.expert.bot import Expert

__all__ = ["Expert"]
