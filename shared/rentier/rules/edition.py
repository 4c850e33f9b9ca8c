"""What is printed on the board and packed in the box."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from rentier.rules.refusals import SetupError

SquareKind = Literal["go", "street", "station", "utility", "tax", "card", "jail", "go_to_jail", "parking"]
Effect = Literal[
    "advance",
    "nearest_station",
    "nearest_utility",
    "back",
    "go_to_jail",
    "jail_card",
    "collect",
    "pay",
    "pay_each",
    "collect_each",
    "repairs",
]

DEED_KINDS = frozenset({"street", "station", "utility"})
# Keeps every sum of money far inside the 64 bits that a record has for it.
MOST_MONEY = 10**12


@dataclass(frozen=True, slots=True, kw_only=True)
class Square:
    """One square. A figure that does not apply to its kind is zero."""

    name: str
    kind: SquareKind
    group: str = ""
    price: int = 0
    mortgage: int = 0
    house_price: int = 0
    rents: tuple[int, ...] = ()
    tax: int = 0
    deck: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Card:
    """One card. `amount` is money, the squares to go back, or for a nearest station or utility the rent's multiple."""

    id: str
    deck: str
    effect: Effect
    square: int = 0
    amount: int = 0
    per_hotel: int = 0
    text: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Edition:
    """A board, its decks and its pieces. `dice` has the number of faces of each die."""

    __pydantic_config__ = {"extra": "forbid"}  # noqa: RUF012

    name: str
    min_players: int
    max_players: int
    dice: tuple[int, ...]
    doubles_to_jail: int
    jail_throws: int
    start_cash: int
    salary: int
    jail_fine: int
    interest_percent: int
    houses: int
    hotels: int
    squares: tuple[Square, ...]
    cards: tuple[Card, ...] = ()

    def __post_init__(self) -> None:
        for mistakes in (_box_mistakes, _square_mistakes, _card_mistakes):
            for mistake in mistakes(self):
                raise SetupError(f"The edition {self.name!r} cannot be played: {mistake}.")


def _box_mistakes(edition: Edition) -> Iterator[str]:
    if not 2 <= edition.min_players <= edition.max_players <= 100:
        yield "min_players and max_players must be in order, from 2 to 100"
    if not 1 <= len(edition.dice) <= 10 or not all(2 <= faces <= 100 for faces in edition.dice):
        yield "dice must list 1 to 10 dice, each of 2 to 100 faces"
    if min(edition.doubles_to_jail, edition.jail_throws) < 1:
        yield "doubles_to_jail and jail_throws must be at least 1"
    for key in ("start_cash", "salary", "jail_fine", "interest_percent", "houses", "hotels"):
        if not 0 <= getattr(edition, key) <= MOST_MONEY:
            yield f"{key} must be from 0 to {MOST_MONEY}"
    kinds = [square.kind for square in edition.squares]
    if len(kinds) > 1000 or len(edition.cards) > 1000:
        yield "it may have at most 1000 squares and 1000 cards"
    if kinds[:1] != ["go"] or kinds.count("go") != 1 or kinds.count("jail") != 1:
        yield "the squares must start with go, and hold one go and one jail"


def _square_mistakes(edition: Edition) -> Iterator[str]:
    sizes = Counter(square.group for square in edition.squares)
    kinds = {square.group: square.kind for square in edition.squares if square.kind in DEED_KINDS}
    decks = {card.deck for card in edition.cards if card.effect != "jail_card"}
    for number, square in enumerate(edition.squares):
        key = f"squares[{number}]"
        figures = (square.price, square.mortgage, square.house_price, square.tax, *square.rents)
        if not all(0 <= figure <= MOST_MONEY for figure in figures):
            yield f"{key} has a figure that is not from 0 to {MOST_MONEY}"
        if square.kind == "card" and square.deck not in decks:
            yield f"{key}.deck must name a deck with a card that cannot be kept"
        if square.kind not in DEED_KINDS:
            continue
        if not square.group or kinds[square.group] != square.kind:
            yield f"{key}.group must name a group whose squares are all of one kind"
        if square.price < 1 or (square.kind == "street" and square.house_price < 1):
            yield f"{key} needs its price, and a street its house_price"
        if len(square.rents) < (3 if square.kind == "street" else sizes[square.group]):
            yield f"{key}.rents is too short"
        if any(lower >= higher for lower, higher in pairwise(square.rents)):
            yield f"{key}.rents must rise"


def _card_mistakes(edition: Edition) -> Iterator[str]:
    uses = Counter(card.id for card in edition.cards)
    kinds = {square.kind for square in edition.squares}
    for number, card in enumerate(edition.cards):
        key = f"cards[{number}]"
        if uses[card.id] > 1:
            yield f"{key}.id is used twice"
        if not 0 <= card.square < len(edition.squares):
            yield f"{key}.square is off the board"
        if not (0 <= card.amount <= MOST_MONEY and 0 <= card.per_hotel <= MOST_MONEY):
            yield f"{key} has a figure that is not from 0 to {MOST_MONEY}"
        if card.effect.startswith("nearest_") and card.effect.removeprefix("nearest_") not in kinds:
            yield f"{key}.effect names a kind of square that the board lacks"
