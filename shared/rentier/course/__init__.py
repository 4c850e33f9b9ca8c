"""A tournament, as far as its log has told. It decides nothing, and has no I/O. Private."""

from rentier.course.course import Course, Game
from rentier.course.plans import plan_of

__all__ = ["Course", "Game", "plan_of"]
