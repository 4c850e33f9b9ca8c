"""What has happened. Players are seat numbers from 0, and `BANK` stands in place of one.

Freezing a dataclass triples the cost of making it, so only the events that the state goes on holding are frozen.
"""

from dataclasses import dataclass
from typing import Final, Literal

from rentier.rules.commands import Bundle
from rentier.rules.frequent_events import Event as Event
from rentier.rules.frequent_events import Moved as Moved
from rentier.rules.frequent_events import Paid as Paid
from rentier.rules.frequent_events import Purpose as Purpose
from rentier.rules.frequent_events import Reason as Reason
from rentier.rules.frequent_events import Thrown as Thrown
from rentier.rules.frequent_events import TurnBegan as TurnBegan
from rentier.rules.kinds import Side

BANK: Final = -1
"""The bank, as a payer, a payee, or the holder of deeds and cards."""

Arrest = Literal["square", "card", "doubles"]
Release = Literal["fine", "card", "doubles"]
Loss = Literal["tax", "card", "debt"]
Lot = Literal["deed", "house", "hotel"]
Ending = Literal["last_player", "max_rounds", "bankruptcies", "time_up", "cannot_pay", "goal", "full_tower", "side_out"]


@dataclass(slots=True)
class FellShort(Event):
    """A debtor lacks the cash, and the game waits for them."""

    debtor: int
    creditor: int
    amount: int
    reason: Reason
    square: int | None = None


@dataclass(slots=True)
class DebtSetOff(Event):
    """Cash that a creditor gave in a trade has gone against the debt, without moving (R28)."""

    debtor: int
    creditor: int
    amount: int


@dataclass(slots=True)
class CardDrawn(Event):
    seat: int
    card: str


@dataclass(slots=True)
class CardMoved(Event):
    """A card that can be held has changed hands. The bank stands for its deck."""

    card: str
    giver: int
    taker: int


@dataclass(slots=True)
class Jailed(Event):
    seat: int
    cause: Arrest


@dataclass(slots=True)
class StayedInJail(Event):
    seat: int


@dataclass(slots=True)
class Freed(Event):
    seat: int
    cause: Release


@dataclass(slots=True)
class Declined(Event):
    seat: int
    square: int


@dataclass(slots=True)
class DeedMoved(Event):
    """A deed has changed hands. One that returns to the bank loses its mortgage."""

    square: int
    giver: int
    taker: int


@dataclass(slots=True)
class Mortgaged(Event):
    seat: int
    square: int


@dataclass(slots=True)
class Redeemed(Event):
    seat: int
    square: int


@dataclass(slots=True)
class BuildingsMoved(Event):
    """Pieces have gone from the bank to a street, or where a count is negative, back."""

    seat: int
    square: int
    houses: int
    hotels: int


@dataclass(frozen=True, slots=True)
class Bidder:
    seat: int
    least: int
    most: int


@dataclass(frozen=True, slots=True)
class AuctionOpened(Event):
    """All that is needed to run an auction. `bidders` are in the order that settles a tie.

    For a building, `square` is where `builder` wants it, and their least bid already stands.
    Bids are multiples of `step`, unless that is zero.
    """

    number: int
    lot: Lot
    square: int
    sealed: bool
    bidders: tuple[Bidder, ...]
    builder: int | None = None
    step: int = 0


@dataclass(slots=True)
class BidPlaced(Event):
    seat: int
    amount: int


@dataclass(slots=True)
class Passed(Event):
    seat: int


@dataclass(slots=True)
class AuctionClosed(Event):
    """The winner is the bank when nobody bid."""

    number: int
    winner: int
    price: int


@dataclass(frozen=True, slots=True)
class OfferMade(Event):
    """`maker` would hand over `give`, and receive `get`. It replaces any offer that stood."""

    number: int
    maker: int
    taker: int
    give: Bundle
    get: Bundle


@dataclass(slots=True)
class OfferAccepted(Event):
    seat: int
    number: int


@dataclass(slots=True)
class OfferRejected(Event):
    seat: int
    number: int


@dataclass(slots=True)
class ResignationNoted(Event):
    seat: int


@dataclass(slots=True)
class WentBankrupt(Event):
    """A player is out. The events before this one have emptied their estate."""

    seat: int
    creditor: int
    resigned: bool


@dataclass(slots=True)
class Dealt(Event):
    """A deed has come up for a player before the start (R35). Its payment and its move follow."""

    seat: int
    square: int


@dataclass(slots=True)
class TimeCalled(Event):
    round: int


@dataclass(frozen=True, slots=True)
class ClaimArose(Event):
    """A rent that is owed only if its owner asks in time (R39)."""

    owner: int
    debtor: int
    amount: int
    square: int


@dataclass(slots=True)
class ClaimMade(Event):
    """An owner has asked for all of their rents."""

    seat: int


@dataclass(slots=True)
class ClaimLapsed(Event):
    """The next player has thrown, and the owner had not asked."""

    owner: int
    debtor: int
    amount: int
    square: int


@dataclass(slots=True)
class Lapped(Event):
    """A player has reached or passed Go for the first time, in a game where that matters."""

    seat: int


@dataclass(slots=True)
class Upgraded(Event):
    seat: int
    level: int


@dataclass(slots=True)
class PieceMoved(Event):
    """A piece that players hold has changed hands: a tile that is no street's, or the rent waiver."""

    piece: str
    giver: int
    taker: int


@dataclass(slots=True)
class TopsSwapped(Event):
    """`seat` has the top tiles of two towers exchanged. The two moves follow."""

    seat: int
    first: int
    second: int


@dataclass(slots=True)
class TopLost(Event):
    """A player has to give up their top tile. Its move follows."""

    seat: int
    cause: Loss


@dataclass(slots=True)
class GroupCompleted(Event):
    """A tower holds the whole group of `square`, for the first time (E7). Any office follows."""

    seat: int
    square: int


@dataclass(slots=True)
class CardPlayed(Event):
    """A kept card has been played. It acts unless it is cancelled (E12)."""

    seat: int
    card: str


@dataclass(slots=True)
class CardStopped(Event):
    """The card that `seat` played has been cancelled, and does nothing."""

    seat: int
    card: str


@dataclass(slots=True)
class SideChosen(Event):
    seat: int
    side: Side


@dataclass(slots=True)
class PiecesPlaced(Event):
    """Pieces have gone from the bank to a district, or where `count` is negative, back. Blocks count singly."""

    seat: int
    square: int
    piece: str
    count: int


@dataclass(slots=True)
class RentWaived(Event):
    """The waiver has cancelled a rent, and goes back to the bank (C11)."""

    seat: int
    amount: int
    square: int


@dataclass(frozen=True, slots=True)
class GameEnded(Event):
    """`ranking` is the seats, best first, and `worth` is in the same order."""

    reason: Ending
    ranking: tuple[int, ...]
    worth: tuple[int, ...]
