"""A game's events in plain words. Private."""

from rentier.reports.story.narrator import Narrator, lapse_in_words
from rentier.rules.edition import one

__all__ = ["Narrator", "lapse_in_words", "one"]
