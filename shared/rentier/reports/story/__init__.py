"""A game's events in plain words. Private."""

from rentier.reports.story.lapses import lapse_in_words
from rentier.rules.edition import one
from rentier.rules.narrator import Narrator

__all__ = ["Narrator", "lapse_in_words", "one"]
