"""What happened in a game and why, in plain words. Private."""

from rentier.explain.feed import KINDS, Line, lines_of, seat_called
from rentier.explain.grounds import Ground, Grounds
from rentier.explain.moment import Moment, moment_of

__all__ = ["KINDS", "Ground", "Grounds", "Line", "Moment", "lines_of", "moment_of", "seat_called"]
