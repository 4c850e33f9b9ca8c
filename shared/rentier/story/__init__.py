"""A game's events in plain words. Private."""

from rentier.rules.edition import one
from rentier.story.narrator import Narrator, lapse_in_words
from rentier.story.words import counted, fold, listed, ordinal, searchable, some_of, spelled

__all__ = [
    "Narrator",
    "counted",
    "fold",
    "lapse_in_words",
    "listed",
    "one",
    "ordinal",
    "searchable",
    "some_of",
    "spelled",
]
