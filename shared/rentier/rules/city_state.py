"""What the mechanic `districts` keeps of a game."""

from collections.abc import Mapping
from dataclasses import dataclass

from rentier.rules.events import BANK


@dataclass(frozen=True, slots=True)
class City:
    """It is replaced and never changed, and so are its mappings, so copies of a state can share it."""

    pieces: Mapping[int, tuple[str, ...]]  # by square, with each block listed singly
    loans: Mapping[int, int]  # by square: what its mortgage paid
    waiver: int = BANK  # who holds it
    may_press: bool = False
    blocks: int = 0  # how many the player on turn may still buy


EMPTY_CITY = City({}, {})
