"""What happened in a game and why, in plain words. Private."""

from rentier.reports.explain.explainer import Explainer
from rentier.reports.explain.feed import KINDS, Line, lines_of, seat_called
from rentier.reports.explain.moment import moment_of

__all__ = ["KINDS", "Explainer", "Line", "lines_of", "moment_of", "seat_called"]
