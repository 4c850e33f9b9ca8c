"""Finding the square, player or choice that a person means by a part of its name."""

import re
from collections.abc import Mapping
from difflib import get_close_matches

from rentier.bots import View
from rentier.errors import InputError
from rentier.text.words import fold, listed


def example(view: View | None, number: int = 1) -> str:
    """The first word of a deed's name."""
    names = [square.name for at, square in enumerate(view.squares) if view.group(at)] if view else []
    return fold(names[number % len(names)]).partition(" ")[0] if names else "NAME"


def read_number(text: str) -> int | None:
    return int(text) if re.fullmatch("[0-9]{1,15}", text) else None


def read_square(text: str, view: View) -> int:
    """By its number on the board, or a deed by any part of its name."""
    number = read_number(text.removeprefix("#"))
    if number is not None and number < len(view.squares):
        return number
    return pick(text, {n: square.name for n, square in enumerate(view.squares) if view.group(n)}, "deed")


def read_any_square(text: str, view: View) -> int:
    """As `read_square`. If no deed has such a name, it is the next square ahead that does."""
    named = [n for n, square in enumerate(view.squares) if text in fold(square.name)]
    if not named or any(map(view.group, named)) or read_number(text) is not None:
        return read_square(text, view)
    return min(named, key=lambda n: (fold(view.squares[n].name) != text, (n - view.me.at) % len(view.squares)))


def is_part_of(text: str, names: Mapping[int, str]) -> bool:
    return any(text in fold(name) for name in names.values())


def pick(text: str, names: Mapping[int, str], kind: str) -> int:
    folded = {number: fold(name) for number, name in names.items()}
    for fits in (str.__eq__, str.startswith, str.__contains__):
        found = [number for number, name in folded.items() if fits(name, text)]
        if len(found) == 1:
            return found[0]
        if found:
            raise InputError(f"{text!r} fits {listed([names[number] for number in found])}; type more of the name.")
    spellings = {spelling: number for number, name in folded.items() for spelling in (*name.split(), name)}
    close = get_close_matches(text, spellings, n=1)
    raise InputError(
        f"There is no {kind} {text!r}" + (f"; did you mean {names[spellings[close[0]]]}?" if close else ".")
    )
