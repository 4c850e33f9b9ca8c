"""Where each field lies in an observation."""

from array import array
from math import prod
from typing import TypeAlias

MOST = 100.0
"""Sums of money and counts stop here. All else is between 0 and 1."""

Values: TypeAlias = "array[float]"


class Layout:
    def __init__(self) -> None:
        self.fields: dict[str, slice] = {}
        self.highs: list[float] = []

    def add(self, name: str, *shape: int, high: float = 1.0) -> int:
        """Returns the place of the field's first value."""
        first = len(self.highs)
        self.highs += [high] * prod(shape)
        self.fields[name] = slice(first, len(self.highs))
        return first
