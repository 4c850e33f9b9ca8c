"""Tidies the names that users give, and compares people's names."""

import re
import unicodedata

from rentier.errors import InputError, LimitError
from rentier.text.words import searchable

MOST_NAME_CHARS = 100
# These change the direction of the text after the name.
_DIRECTION_MARKS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_NUMBER = re.compile(r" \([0-9]{1,6}\)$")
_MARKS = str.maketrans(",-‐–", "    ", ".'‘’ʼ`")


def tidy_name(given: str, what: str = "A name") -> str:
    """The name with plain single spaces, which may leave it empty."""
    name = unicodedata.normalize("NFC", " ".join(given.split()))
    if len(name) > MOST_NAME_CHARS:
        raise LimitError(f"{what} has at most {MOST_NAME_CHARS} characters, not {len(name)}.", "NAME_LIMIT")
    if any(unicodedata.category(letter) == "Cc" or letter in _DIRECTION_MARKS for letter in name):
        raise InputError(f"{what} cannot hold control characters.")
    if name and all(unicodedata.category(letter)[0] in "CZM" for letter in name):
        raise InputError(f"{what} needs a character that can be seen.")
    return name


def without_number(name: str) -> str:
    """The name that "Ann (2)" shares with her namesakes."""
    return _NUMBER.sub("", name)


def name_words(name: str) -> str:
    """The same for "Zoë Reed" and "REED, Zoe". That makes two rows one person only beside the same address or id."""
    return " ".join(sorted(searchable(name).translate(_MARKS).split()))
