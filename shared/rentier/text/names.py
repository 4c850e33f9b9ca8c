"""Tidies and checks a name that a user gives."""

import unicodedata

from rentier.errors import InputError, LimitError

MOST_NAME_CHARS = 100
# These change the direction of the text after the name.
_DIRECTION_MARKS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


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
