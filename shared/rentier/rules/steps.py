"""What is still to happen. The state keeps a stack of these, and the top one comes next."""

from dataclasses import dataclass
from typing import Literal

from rentier.rules.events import Lot, Reason

Topic = Literal[
    "bus",
    "triple",
    "up_to",
    "step_or_draw",
    "free_square",
    "seat_card",
    "free_house",
    "swap_take",
    "swap_give",
    "anywhere",
    "travel",
    "auction",
    "railroad",
    "ride",
    "free_block",
    "clear_hazard",
]
Aim = Literal["duel", "levy", "swap_top", "take_top", "give_top", "rival_tower_tax"]
Occasion = Literal["cancel", "outbuy", "reverse_rent", "waiver"]


class Step:
    """The base of every step. A mechanic may add its own."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Purchase(Step):
    """The player on turn buys or declines."""

    square: int


@dataclass(frozen=True, slots=True)
class Debt(Step):
    """What `debtor` owes. The creditor is a seat or `BANK`."""

    debtor: int
    creditor: int
    amount: int
    reason: Reason
    square: int | None = None


@dataclass(frozen=True, slots=True)
class Charge(Step):
    """A debt that falls due when its time comes, unless either party has gone out."""

    debt: Debt


@dataclass(frozen=True, slots=True)
class Sale(Step):
    """The bank auctions a deed."""

    square: int


@dataclass(frozen=True, slots=True)
class Delivery(Step):
    """An auction's winner gets the deed that they have paid for."""

    seat: int
    square: int


@dataclass(frozen=True, slots=True)
class LeaveJailAndMove(Step):
    """The player on turn has paid the jail fine, and moves by their last throw."""


@dataclass(frozen=True, slots=True)
class LeaveJail(Step):
    """A player has paid a jail fine that was not their choice, and leaves without moving."""

    seat: int


@dataclass(frozen=True, slots=True)
class Placement(Step):
    """A rival places the building that they won."""

    seat: int
    piece: Lot
    bid: int
    paid: int


@dataclass(frozen=True, slots=True)
class Redemption(Step):
    """A player redeems or keeps the mortgaged deeds that they received."""

    seat: int
    squares: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Landing(Step):
    """A player deals with the square that they reached, now that something else has come first."""

    seat: int
    square: int


@dataclass(frozen=True, slots=True)
class LandingByCard(Step):
    """A player deals with the station or utility that a card took them to, at `multiple` times the rent or throw."""

    seat: int
    square: int
    multiple: int


@dataclass(frozen=True, slots=True)
class Choice(Step):
    """A player picks one of `squares`. `taken` is the deed that they have picked so far, in a forced swap.

    `default` is None where the default is to decline.
    """

    seat: int
    topic: Topic
    squares: tuple[int, ...]
    default: int | None
    may_decline: bool = False
    taken: int | None = None


@dataclass(frozen=True, slots=True)
class Targeting(Step):
    """A player picks one of `rivals`, which has the default first. `amount` is the sum of a duel or a levy."""

    seat: int
    aim: Aim
    rivals: tuple[int, ...]
    amount: int = 0


@dataclass(frozen=True, slots=True)
class Reply(Step):
    """Something is about to happen, and each of `asked` who has the card for it may first reply.

    `seat` has played `card`, is buying `square` for `amount`, or owes that in rent there.
    """

    occasion: Occasion
    seat: int
    asked: tuple[int, ...]
    card: str = ""
    square: int | None = None
    amount: int = 0
