"""Words numbers and lists in English, and folds text for comparing and searching."""

import unicodedata
from collections.abc import Sequence

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")


def ordinal(number: int) -> str:
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def counted(count: int, thing: str, things: str = "") -> str:
    return f"1 {thing}" if count == 1 else f"{count:,} {things or thing + 's'}"


def spelled(count: int, thing: str, things: str = "") -> str:
    number = _NUMBERS[count] if 0 <= count < len(_NUMBERS) else f"{count:,}"
    return f"{number} {thing if count == 1 else things or thing + 's'}"


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def fold(name: str) -> str:
    """The same for a name however it is typed: in any case, spacing or composition of its accents."""
    return unicodedata.normalize("NFC", " ".join(name.split())).casefold()


def searchable(text: str) -> str:
    """As `fold`, and without accents, which a visitor's keyboard may lack."""
    return "".join(each for each in unicodedata.normalize("NFKD", fold(text)) if not unicodedata.combining(each))


def some_of(items: Sequence[str], most: int = 5) -> str:
    return ", ".join(items[:most]) + (f" and {len(items) - most:,} more" if len(items) > most else "")
