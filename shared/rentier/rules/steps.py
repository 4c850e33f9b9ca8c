"""What is still to happen. The state keeps a stack of these, and the top one comes next."""

from dataclasses import dataclass

from rentier.rules.events import Lot, Reason


@dataclass(frozen=True, slots=True)
class Purchase:
    """The player on turn buys or declines."""

    square: int


@dataclass(frozen=True, slots=True)
class Debt:
    """What `debtor` owes. The creditor is a seat or `BANK`."""

    debtor: int
    creditor: int
    amount: int
    reason: Reason
    square: int | None = None


@dataclass(frozen=True, slots=True)
class Charge:
    """A debt that falls due when its time comes, unless either party has gone out."""

    debt: Debt


@dataclass(frozen=True, slots=True)
class Sale:
    """The bank auctions a deed."""

    square: int


@dataclass(frozen=True, slots=True)
class Delivery:
    """An auction's winner gets the deed that they have paid for."""

    seat: int
    square: int


@dataclass(frozen=True, slots=True)
class Discharge:
    """The player on turn has paid the jail fine, and moves by their last throw."""


@dataclass(frozen=True, slots=True)
class Placement:
    """A rival places the building that they won."""

    seat: int
    piece: Lot
    bid: int
    paid: int


@dataclass(frozen=True, slots=True)
class Redemption:
    """A player redeems or keeps the mortgaged deeds that they received."""

    seat: int
    squares: tuple[int, ...]


Step = Purchase | Debt | Charge | Sale | Delivery | Discharge | Placement | Redemption
