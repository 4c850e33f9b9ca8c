"""Look-up tables worked out once for each edition."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from types import MappingProxyType

from rentier.rules.edition import Card, Edition, Piece, Square
from rentier.rules.kinds import DEED_KINDS, SquareKind

_HOST_FINE = 50


@dataclass(frozen=True, slots=True)
class Board:
    edition: Edition
    squares: tuple[Square, ...]
    # Compiled code reads these three from here far sooner than from the edition.
    dice: tuple[int, ...]
    kinds: tuple[SquareKind, ...]
    rents: tuple[tuple[int, ...], ...]
    size: int
    jail: int
    deeds: tuple[int, ...]
    group: tuple[tuple[int, ...], ...]  # for each square, the squares of its group
    colour_groups: tuple[tuple[int, ...], ...]
    interest: tuple[int, ...]  # for each square; R22 rounds it up deed by deed
    cards: MappingProxyType[str, Card]
    decks: MappingProxyType[str, tuple[str, ...]]  # the ids of each deck's cards
    pieces: MappingProxyType[str, Piece]
    host_fine: int

    def __reduce__(self) -> tuple[Callable[[Edition], "Board"], tuple[Edition]]:
        """A mapping proxy cannot be pickled, and without this neither could a game."""
        return board_of, (self.edition,)


@lru_cache(maxsize=16)
def board_of(edition: Edition) -> Board:
    squares, cards = edition.squares, edition.cards
    decks = dict.fromkeys(card.deck for card in cards)
    deeds = tuple(number for number, square in enumerate(squares) if square.kind in DEED_KINDS)
    group = tuple(
        tuple(deed for deed in deeds if squares[deed].group == square.group) if square.kind in DEED_KINDS else ()
        for square in squares
    )
    return Board(
        edition=edition,
        squares=squares,
        dice=edition.dice,
        kinds=tuple(square.kind for square in squares),
        rents=tuple(square.rents for square in squares),
        size=len(squares),
        jail=next(number for number, square in enumerate(squares) if square.kind == "jail"),
        deeds=deeds,
        group=group,
        colour_groups=tuple(dict.fromkeys(group[deed] for deed in deeds if squares[deed].kind == "street")),
        interest=tuple(-(-square.mortgage * edition.interest_percent // 100) for square in squares),
        cards=MappingProxyType({card.id: card for card in cards}),
        decks=MappingProxyType({deck: tuple(card.id for card in cards if card.deck == deck) for deck in decks}),
        pieces=MappingProxyType({piece.id: piece for piece in edition.pieces}),
        host_fine=_HOST_FINE if edition.host_fine is None else edition.host_fine,
    )
