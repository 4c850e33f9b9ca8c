"""An edition: its board, cards, pieces and sums."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from typing import Literal

from rentier.rules.edition_check import edition_mistakes
from rentier.rules.integers import plain
from rentier.rules.kinds import HELD_EFFECTS, Effect, Mechanic, PieceKind, SquareKind
from rentier.rules.refusals import EditionError

_NO_STRAY_KEYS = {"extra": "forbid"}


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
    percent: int = 0
    of: Literal["", "cash", "worth"] = ""  # what the percentage is taken of
    salary: int = 0
    to: int = 0
    slots: int = 0  # that the street's tile fills in a tower
    pieces: tuple[str, ...] = ()  # the ids of those that it sells or lets a player place
    monopolist_rents: tuple[int, ...] = ()
    grants: tuple[int, ...] = ()  # by the face of a die, from 1
    industrial_price: int = 0
    skyscraper_price: int = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Card:
    """One card. `amount` is money, a number of squares, or for a nearest station or utility the rent's multiple."""

    id: str
    deck: str
    effect: Effect
    square: int = 0
    amount: int = 0
    per_hotel: int = 0
    text: str = ""
    per_level: int = 0  # added to `amount` for each level above the first
    groups: tuple[str, ...] = ()  # where a free square may be; with none, it is `square`
    seat: int = 0  # whom a seat card is for, counting from 1
    when: Literal["", "turn"] = ""  # with "turn" it is kept, and played in a turn of its holder's
    side: Literal["", "competitor", "monopolist"] = ""  # whom it touches, if not everybody
    minimum: int = 0  # the throw that wins a gamble

    @property
    def is_kept(self) -> bool:
        """Whether it stays with its drawer until it is used."""
        return self.when == "turn" or self.effect in HELD_EFFECTS


@dataclass(frozen=True, slots=True, kw_only=True)
class Piece:
    """A kind of tile or building that classic lacks, of which the box holds `count`."""

    id: str
    name: str
    kind: PieceKind
    count: int
    size: int = 0  # the slots that it fills in a tower, or the room that it takes in a district
    price: int = 0  # for a hazard, that of demolishing it
    salary: int = 0  # what a stadium adds


@dataclass(frozen=True, slots=True, kw_only=True)
class Edition:
    """A board, its decks and its pieces. `dice` has the number of faces of each die.

    docs/editions.md explains every key. The defaults are all empty, because a log leaves empty fields out.
    """

    __pydantic_config__ = _NO_STRAY_KEYS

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

    mechanics: tuple[Mechanic, ...] = ()
    options: tuple[str, ...] = ()  # each is KEY=VALUE
    less_per_player: int = 0
    host_fine: int | None = None
    speed_die_cash: int | None = None
    levels: int = 0
    level_salary: int = 0
    level_price: int = 0
    street_deck: str = ""
    winning_cash: int = 0
    pieces: tuple[Piece, ...] = ()
    tower_slots: int = 0
    slot_value: int = 0
    bid_step: int = 0
    office: str = ""
    dealt_cards: int = 0
    dealt_deck: str = ""
    last_jail_fine: int | None = None
    auction_seconds: int = 0

    money: str = ""
    money_times: int = 0
    house_names: tuple[str, ...] = ()
    hotel_names: tuple[str, ...] = ()
    tower_name: str = ""
    tile_name: str = ""

    def __post_init__(self) -> None:
        if mistakes := tuple(_type_mistakes(self)) or tuple(edition_mistakes(self)):
            raise EditionError(self.name, mistakes)

    @property
    def has_houses(self) -> bool:
        return not any(mechanic in self.mechanics for mechanic in ("no_deals", "towers", "districts"))

    def amount(self, units: int) -> str:
        """A sum of money as this edition writes it: 1500 may be "£1500" or "15M". Nothing is rounded."""
        return write_sum(units, self.money, self.money_times)

    def piece_name(self, piece: str, count: int = 1) -> str:
        """What this edition calls a "house" or a "hotel", in the singular or plural to suit `count`."""
        names = self.hotel_names if piece == "hotel" else self.house_names
        return (names or (piece, f"{piece}s"))[count != 1]


def _type_mistakes(edition: Edition) -> Iterator[str]:
    """Names each figure that is no integer. Those of other libraries, such as NumPy, it turns into `int`."""
    parts: dict[str, Edition | Square | Card | Piece] = {"": edition}
    for key in ("squares", "cards", "pieces"):
        parts |= {f"{key}[{number}].": part for number, part in enumerate(getattr(edition, key))}
    for prefix, part in parts.items():
        for field in fields(part):
            value = getattr(part, field.name)
            if field.type == tuple[int, ...]:
                object.__setattr__(part, field.name, figures := tuple(map(plain, value)))
                if any(type(figure) is not int for figure in figures):
                    yield f"{prefix}{field.name} must list whole numbers, not {repr(value)[:40]}"
            elif type(value) is not int and (field.type is int or (value is not None and field.type == int | None)):
                object.__setattr__(part, field.name, figure := plain(value))
                if type(figure) is not int:
                    yield f"{prefix}{field.name} must be a whole number, not {repr(value)[:40]}"


def write_sum(units: int, money: str, times: int) -> str:
    figure = str(abs(units)) if times <= 1 else _short(abs(units) * times)
    return "-" * (units < 0) + (money or "{}").replace("{}", figure)


def one(thing: str) -> str:
    """A name with "a" or "an" before it."""
    return f"an {thing}" if thing.lower().startswith(tuple("aeiou")) else f"a {thing}"


def _short(value: int) -> str:
    for letter, digits in (("M", 6), ("k", 3)):
        whole, rest = divmod(value, 10**digits)
        if whole:
            return f"{whole}.{rest:0{digits}}".rstrip("0").rstrip(".") + letter
    return str(value)
