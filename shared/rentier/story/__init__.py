"""A game's events in plain words. Private."""

from rentier.story.narrator import Narrator, lapse_in_words, ordinal

__all__ = ["Narrator", "lapse_in_words", "ordinal"]
