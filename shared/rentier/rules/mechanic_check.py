"""What makes an edition unplayable by its mechanics. Each mistake is a clause that starts with its key."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from rentier.rules.kinds import DEED_KINDS, MECHANIC_OF_SQUARE, MOST_MONEY, SIDES, WHOLE_GAMES, Mechanic

if TYPE_CHECKING:
    from rentier.rules.edition import Edition, Piece, Square

_MOST_SLOTS = _MOST_OF_A_PIECE = 1000
_HOUSES_ON_A_STREET = 4
# The keys that each mechanic cannot do without, and those that it may have besides.
_KEYS_OF: dict[Mechanic, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "levels": (("levels",), ("level_salary", "level_price")),
    "fortunes": (("street_deck",), ()),
    "first_to": (("winning_cash",), ()),
    "towers": (
        ("tower_slots", "slot_value", "tower_name", "tile_name"),
        ("bid_step", "office", "dealt_cards", "dealt_deck", "last_jail_fine"),
    ),
}
_KEYS_OF_A_DEED: dict[Mechanic, tuple[str, ...]] = {
    "towers": ("slots",),
    "sides": ("monopolist_rents",),
    "districts": ("industrial_price", "skyscraper_price"),
}
_PRICE_OF = {"residential": "house_price", "industrial": "industrial_price", "skyscraper": "skyscraper_price"}
_MANY_OF_A_KIND = ("tile", "bonus", "hazard")


def decks_that_last(edition: Edition) -> set[str]:
    """Any other deck could be empty, with all its cards in players' hands. Only a tower game allows for that."""
    if "towers" in edition.mechanics:
        return {card.deck for card in edition.cards}
    return {card.deck for card in edition.cards if not card.is_kept and card.effect != "seat_card"}


def mechanic_mistakes(edition: Edition) -> Iterator[str]:
    yield from _list_mistakes(edition.mechanics)
    for mechanic, (needed, optional) in _KEYS_OF.items():
        if mechanic in edition.mechanics:
            yield from (
                f'{key} must be given, for the mechanic "{mechanic}"' for key in needed if not getattr(edition, key)
            )
        else:
            yield from (
                f'{key} needs "{mechanic}" among the mechanics' for key in needed + optional if _is_given(edition, key)
            )
    if edition.levels and not 2 <= edition.levels <= 100:
        yield "levels must be from 2 to 100"
    if edition.street_deck and edition.street_deck not in decks_that_last(edition):
        yield "street_deck must name a deck with a card that cannot be kept"
    yield from _piece_mistakes(edition)
    pieces, decks = {piece.id: piece for piece in edition.pieces}, decks_that_last(edition)
    for number, square in enumerate(edition.squares):
        yield from (f"squares[{number}].{clause}" for clause in _square_mistakes(square, edition, pieces, decks))
    if "towers" in edition.mechanics:
        yield from _tower_mistakes(edition, pieces)
    if "sides" in edition.mechanics:
        streets = sum(square.kind == "street" for square in edition.squares)
        for key, least in (("houses", _HOUSES_ON_A_STREET * streets), ("hotels", streets)):
            if getattr(edition, key) < least:
                yield f'{key} must be at least {least}, since under "sides" the bank never runs out'


def _is_given(edition: Edition, key: str) -> bool:
    return edition.last_jail_fine is not None if key == "last_jail_fine" else bool(getattr(edition, key))


def _list_mistakes(named: tuple[Mechanic, ...]) -> Iterator[str]:
    if len(set(named)) < len(named):
        yield "mechanics names one twice"
    for whole, companions in WHOLE_GAMES.items():
        if whole not in named:
            yield from (f'mechanics: "{each}" needs "{whole}" beside it' for each in companions if each in named)
        elif others := [each for each in named if each != whole and each not in companions]:
            yield f'mechanics: "{whole}" cannot be played with "{others[0]}"'
            return
    if "swap_die" in named and "own_swap_die" in named:
        yield 'mechanics: "swap_die" cannot be played with "own_swap_die"'


def _piece_mistakes(edition: Edition) -> Iterator[str]:
    ids, kinds = Counter(piece.id for piece in edition.pieces), Counter(piece.kind for piece in edition.pieces)
    for number, piece in enumerate(edition.pieces):
        key, mechanic = f"pieces[{number}]", "towers" if piece.kind == "tile" else "districts"
        if ids[piece.id] > 1:
            yield f"{key}.id is used twice"
        if mechanic not in edition.mechanics:
            yield f'{key}.kind "{piece.kind}" needs "{mechanic}" among the mechanics'
        if kinds[piece.kind] > 1 and piece.kind not in _MANY_OF_A_KIND:
            yield f'{key}.kind "{piece.kind}" is used twice, and an edition has one such piece at most'
        if piece.kind == "waiver" and piece.count != 1:
            yield f"{key}.count must be 1, for the waiver"
        elif not 0 <= piece.count <= _MOST_OF_A_PIECE:
            yield f"{key}.count must be from 0 to {_MOST_OF_A_PIECE}"
        if piece.kind in _MANY_OF_A_KIND and not 1 <= piece.size <= _MOST_SLOTS:
            yield f"{key}.size must be from 1 to {_MOST_SLOTS}"
        if not (0 <= piece.price <= MOST_MONEY and 0 <= piece.salary <= MOST_MONEY):
            yield f"{key} has a figure that is not from 0 to {MOST_MONEY}"
        users = {"size": _MANY_OF_A_KIND, "price": ("tile", "hazard", "stadium", "tower"), "salary": ("stadium",)}
        for figure in (figure for figure, some in users.items() if getattr(piece, figure) and piece.kind not in some):
            yield f'{key}.{figure} is not for a piece of the kind "{piece.kind}"'


def _square_mistakes(square: Square, edition: Edition, pieces: dict[str, Piece], decks: set[str]) -> Iterator[str]:
    named = edition.mechanics
    if (needed := MECHANIC_OF_SQUARE.get(square.kind)) and needed not in named:
        yield f'kind "{square.kind}" needs "{needed}" among the mechanics'
        return
    for mechanic, keys in _KEYS_OF_A_DEED.items():
        if mechanic not in named:
            yield from (f'{key} needs "{mechanic}" among the mechanics' for key in keys if getattr(square, key))
    offered = [pieces[id_].kind if id_ in pieces else "" for id_ in square.pieces]
    if unknown := [id_ for id_ in square.pieces if id_ not in pieces]:
        yield f'pieces names "{unknown[0][:40]}", and the edition has no such piece'
    elif square.kind == "supply" and offered != ["tile"]:
        yield 'pieces must name one piece, of the kind "tile"'
    elif square.kind == "planning" and not (offered and {"bonus", "hazard"}.issuperset(offered)):
        yield 'pieces must name pieces of the kinds "bonus" and "hazard"'
    if len(set(square.pieces)) < len(square.pieces):
        yield "pieces names one twice"
    if square.kind == "side_card" and not decks.issuperset(SIDES):
        yield 'kind "side_card" needs the decks "competitor" and "monopolist", each with a card that cannot be kept'
    if square.kind in DEED_KINDS:
        yield from _deed_mistakes(square, edition)


def _deed_mistakes(square: Square, edition: Edition) -> Iterator[str]:
    for mechanic in ("towers", "districts"):
        if mechanic in edition.mechanics and square.kind != "street":
            yield f'kind "{square.kind}" cannot be played with "{mechanic}", where every deed is a street'
            return
    if "towers" in edition.mechanics and not 1 <= square.slots <= _MOST_SLOTS:
        yield f"slots must be from 1 to {_MOST_SLOTS}"
    if "sides" in edition.mechanics and square.kind == "street" and len(square.rents) != _HOUSES_ON_A_STREET + 2:
        yield "rents must list six: bare, with one to four houses, and with the hotel"
    for piece in edition.pieces if "districts" in edition.mechanics else ():
        if (key := _PRICE_OF.get(piece.kind)) and not getattr(square, key):
            yield f'{key} must be given, for the piece "{piece.id[:40]}"'


def _tower_mistakes(edition: Edition, pieces: dict[str, Piece]) -> Iterator[str]:
    if not 0 <= edition.tower_slots <= _MOST_SLOTS:
        yield f"tower_slots must be from 1 to {_MOST_SLOTS}"
    if edition.office and (edition.office not in pieces or pieces[edition.office].kind != "tile"):
        yield 'office must name a piece of the kind "tile"'
    if not 0 <= edition.dealt_cards <= 100:
        yield "dealt_cards must be from 0 to 100"
    dealt = [card for card in edition.cards if card.deck == edition.dealt_deck]
    culprit = next((f' ("{card.id[:40]}" is not)' for card in dealt if not card.is_kept), "")
    if edition.dealt_cards and not (dealt and all(card.is_kept for card in dealt)):
        yield (
            'dealt_deck must name a deck whose cards are all kept: replies, jail cards, or cards with when = "turn"'
            + culprit
        )
    if {"swap_die", "own_swap_die"}.intersection(edition.mechanics) and len(edition.dice) != 2:
        yield "dice must list two dice, for the swap face"
