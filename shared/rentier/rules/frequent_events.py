"""The base of every event, and the four events that nearly every turn has. Import them from `events`.

They are apart so that they can be compiled. Each spells out its `__init__`, since a generated one stays interpreted.
"""

from dataclasses import dataclass, fields
from typing import Any, Literal

from mypy_extensions import mypyc_attr

Purpose = Literal["opening", "move", "jail", "rent", "speed", "duel", "gamble", "foundation", "unit"]
Reason = Literal[
    "salary",
    "purchase",
    "auction",
    "rent",
    "tax",
    "card",
    "jail_fine",
    "building",
    "building_sale",
    "mortgage",
    "redemption",
    "interest",
    "trade",
    "bankruptcy",
    "fine",
    "pot",
    "snake_eyes",
    "upgrade",
    "fare",
    "tile",
    "foundation",
    "demolition",
]


@mypyc_attr(allow_interpreted_subclasses=True)
class Event:
    """The base of every event."""

    __slots__ = ()

    def __reduce__(self) -> tuple[Any, ...]:
        event: Any = self
        return type(self), tuple([getattr(self, field.name) for field in fields(event)])


@dataclass(slots=True, init=False)
class TurnBegan(Event):
    seat: int
    round: int

    def __init__(self, seat: int, round: int) -> None:
        self.seat, self.round = seat, round


@dataclass(slots=True, init=False)
class Thrown(Event):
    """The speed die is a throw of its own. Its faces 1 to 3 are numbers, 4 is the bus, and 5 and 6 are the tycoon."""

    seat: int
    dice: tuple[int, ...]
    purpose: Purpose

    def __init__(self, seat: int, dice: tuple[int, ...], purpose: Purpose) -> None:
        self.seat, self.dice, self.purpose = seat, dice, purpose


@dataclass(slots=True, init=False)
class Moved(Event):
    seat: int
    square: int

    def __init__(self, seat: int, square: int) -> None:
        self.seat, self.square = seat, square


@dataclass(slots=True, init=False)
class Paid(Event):
    """Cash has moved. `square` is what it was for, where there is such a thing."""

    payer: int
    payee: int
    amount: int
    reason: Reason
    square: int | None

    def __init__(self, payer: int, payee: int, amount: int, reason: Reason, square: int | None = None) -> None:
        self.payer, self.payee, self.amount = payer, payee, amount
        self.reason, self.square = reason, square
