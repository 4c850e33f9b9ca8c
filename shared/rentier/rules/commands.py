"""What a player or the host can ask for. Players are seat numbers from 0, and squares count from Go."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Final

from rentier.rules.integers import whole
from rentier.rules.kinds import SIDES, Side

HOST: Final = -1
"""Stands in place of a seat for the commands that only the host gives."""


def _make_whole(what: str, command: object, field: str) -> None:
    if type(value := getattr(command, field)) is not int:
        object.__setattr__(command, field, whole(what, value))


@dataclass(frozen=True, slots=True)
class Command:
    """The base of every command."""


@dataclass(frozen=True, slots=True)
class Roll(Command):
    """Throw the dice."""


@dataclass(frozen=True, slots=True)
class Bail(Command):
    """Pay the fine and leave jail."""


@dataclass(frozen=True, slots=True)
class UseCard(Command):
    """Leave jail with the jail card held longest."""


@dataclass(frozen=True, slots=True)
class Buy(Command):
    """Buy the deed or the tile of the square just landed on, at its printed price."""


@dataclass(frozen=True, slots=True)
class Decline(Command):
    """Send the deed just landed on to auction, turn down what else is offered, or leave a choice to the rules."""


@dataclass(frozen=True, slots=True)
class Bid(Command):
    """Bid in the running auction. In a sealed one, this is the most that you would pay."""

    amount: int

    def __post_init__(self) -> None:
        _make_whole("A bid", self, "amount")


@dataclass(frozen=True, slots=True)
class Pass(Command):
    """Leave the running auction for good."""


@dataclass(frozen=True, slots=True)
class OnSquare(Command):
    square: int

    def __post_init__(self) -> None:
        _make_whole("A square", self, "square")


@dataclass(frozen=True, slots=True)
class Build(OnSquare):
    """Put one house, or the hotel, on a street."""


@dataclass(frozen=True, slots=True)
class Sell(OnSquare):
    """Sell one building from a street."""


@dataclass(frozen=True, slots=True)
class SellGroup(OnSquare):
    """Sell every building in the street's group."""


@dataclass(frozen=True, slots=True)
class Mortgage(OnSquare):
    """Mortgage a deed."""


@dataclass(frozen=True, slots=True)
class Redeem(OnSquare):
    """Lift a mortgage."""


@dataclass(frozen=True, slots=True)
class Keep(Command):
    """Leave the mortgaged deeds just received as they are."""


@dataclass(frozen=True, slots=True, init=False)
class Bundle:
    """One side of a trade. `cards` counts jail cards, those held longest first."""

    deeds: tuple[int, ...]
    cards: int
    cash: int

    def __init__(self, deeds: Iterable[int] = (), cards: int = 0, cash: int = 0) -> None:
        if not isinstance(deeds, Iterable):
            raise TypeError(f"A bundle's deeds must be a list, as in Bundle([1, 3], cash=100), not {deeds!r}")
        *listed, cards, cash = [whole("Each part of a bundle", value) for value in (*deeds, cards, cash)]
        if cards < 0 or cash < 0:
            raise ValueError("A bundle cannot hold less than nothing")
        if len(set(listed)) < len(listed):
            raise ValueError("A bundle cannot hold one deed twice")
        object.__setattr__(self, "deeds", tuple(sorted(listed)))
        object.__setattr__(self, "cards", cards)
        object.__setattr__(self, "cash", cash)


_NOTHING = Bundle()


@dataclass(frozen=True, slots=True)
class Offer(Command):
    """Propose a trade to the seat `to`, or answer their offer with one of your own."""

    to: int
    give: Bundle = _NOTHING
    get: Bundle = _NOTHING

    def __post_init__(self) -> None:
        _make_whole("A seat", self, "to")
        if type(self.give) is not Bundle or type(self.get) is not Bundle:
            raise TypeError("Each side of an offer must be a Bundle")


@dataclass(frozen=True, slots=True)
class Accept(Command):
    """Accept the standing offer. Give its number, and you can never accept one that has replaced it."""

    offer: int | None = None

    def __post_init__(self) -> None:
        if self.offer is not None:
            _make_whole("An offer's number", self, "offer")


@dataclass(frozen=True, slots=True)
class Reject(Command):
    """Turn down the standing offer."""


@dataclass(frozen=True, slots=True)
class Bankrupt(Command):
    """Go out, over a debt that is beyond your means."""


@dataclass(frozen=True, slots=True)
class Resign(Command):
    """Give up, at once or at the end of this turn (R32)."""


@dataclass(frozen=True, slots=True)
class End(Command):
    """End the turn."""


@dataclass(frozen=True, slots=True)
class Claim(Command):
    """Collect every rent that you may still claim (R39)."""


@dataclass(frozen=True, slots=True)
class Choose(OnSquare):
    """Pick one of the squares of the open choice."""


@dataclass(frozen=True, slots=True)
class Upgrade(Command):
    """Pay for your token's next level."""


@dataclass(frozen=True, slots=True)
class Play(Command):
    """Use a card that you have kept, or the rent waiver, by its id."""

    card: str

    def __post_init__(self) -> None:
        if type(self.card) is not str:
            raise TypeError(f"A card's id must be text, not {self.card!r}")


@dataclass(frozen=True, slots=True)
class Target(Command):
    """Pick the rival whom a card or a square is to affect."""

    seat: int

    def __post_init__(self) -> None:
        _make_whole("A seat", self, "seat")


@dataclass(frozen=True, slots=True)
class Swap(Command):
    """Exchange the top tiles of these two seats' towers (E4)."""

    first: int
    second: int

    def __post_init__(self) -> None:
        _make_whole("A seat", self, "first")
        _make_whole("A seat", self, "second")


@dataclass(frozen=True, slots=True)
class BuyOffice(Command):
    """Buy an office for your tower (E7)."""


@dataclass(frozen=True, slots=True)
class Join(Command):
    """Take a side for the whole game (A1)."""

    side: Side

    def __post_init__(self) -> None:
        if self.side not in SIDES:
            raise ValueError('A side is "competitor" or "monopolist"')


@dataclass(frozen=True, slots=True)
class Press(Command):
    """Press the building unit, which shows how many blocks you may buy (C2)."""


@dataclass(frozen=True, slots=True)
class Construct(Command):
    """Put one block, landmark, bonus or hazard on a district. `piece` is its id."""

    piece: str
    square: int

    def __post_init__(self) -> None:
        if type(self.piece) is not str:
            raise TypeError(f"A piece's id must be text, not {self.piece!r}")
        _make_whole("A square", self, "square")


@dataclass(frozen=True, slots=True)
class Demolish(OnSquare):
    """Pay to remove the hazard from a district of yours (C9)."""


@dataclass(frozen=True, slots=True)
class TimeUp(Command):
    """The host says that the game's minutes have passed (R38)."""


@dataclass(frozen=True, slots=True)
class Fine(Command):
    """The host fines a player (R40)."""

    seat: int

    def __post_init__(self) -> None:
        _make_whole("A seat", self, "seat")


@dataclass(frozen=True, slots=True)
class Answer:
    """A bidder's bid, or with no amount their pass."""

    seat: int
    amount: int | None = None

    def __post_init__(self) -> None:
        _make_whole("A seat", self, "seat")
        if self.amount is not None:
            _make_whole("A bid", self, "amount")


@dataclass(frozen=True, slots=True)
class CloseAuction(Command):
    """The host closes the auction, after entering in order any answers that were taken elsewhere."""

    answers: tuple[Answer, ...] = ()


VERBS: dict[type[Command], str] = {
    Roll: "roll",
    Bail: "bail",
    UseCard: "use-card",
    Buy: "buy",
    Decline: "decline",
    Bid: "bid",
    Pass: "pass",
    Build: "build",
    Sell: "sell",
    SellGroup: "sell-group",
    Mortgage: "mortgage",
    Redeem: "redeem",
    Keep: "keep",
    Offer: "offer",
    Accept: "accept",
    Reject: "reject",
    Bankrupt: "bankrupt",
    Resign: "resign",
    End: "end",
    Claim: "claim",
    Choose: "choose",
    Upgrade: "upgrade",
    Play: "play",
    Target: "target",
    Swap: "swap",
    BuyOffice: "buy-office",
    Join: "join",
    Press: "press",
    Construct: "construct",
    Demolish: "demolish",
    CloseAuction: "close",
    TimeUp: "time-up",
    Fine: "fine",
}
