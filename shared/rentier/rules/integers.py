"""Turns other libraries' integers, such as NumPy's, into the `int` that the compiled rules and the log need."""

from operator import index
from typing import Any


def plain(value: Any) -> Any:
    """An integer of any type as an `int`. Any other value, and a `bool`, is returned as it is."""
    try:
        return value if isinstance(value, bool) else index(value)
    except TypeError:
        return value


def whole(what: str, value: object) -> int:
    """As `plain`, but any other value raises a `TypeError` that calls it `what`."""
    if type(number := plain(value)) is not int:
        raise TypeError(f"{what} must be a whole number, not {value!r}")
    return number
