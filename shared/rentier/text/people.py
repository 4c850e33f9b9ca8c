"""Compares people's names, whatever their order, accents and punctuation."""

import re

from rentier.text.words import searchable

_NUMBER = re.compile(r" \([0-9]{1,6}\)$")
_MARKS = str.maketrans(",-‐–", "    ", ".'‘’ʼ`")


def without_number(name: str) -> str:
    """The name that "Ann (2)" shares with her namesakes."""
    return _NUMBER.sub("", name)


def name_words(name: str) -> str:
    """The same for "Zoë Reed" and "REED, Zoe". That makes two rows one person only beside the same address or id."""
    return " ".join(sorted(searchable(name).translate(_MARKS).split()))
