"""What makes an edition unplayable. Each mistake is a clause that starts with its key."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from rentier.rules.card_loops import destinations, endless_cards
from rentier.rules.kinds import DEED_KINDS, HELD_EFFECTS, MECHANIC_OF, MOST_MONEY, Mechanic

if TYPE_CHECKING:
    from rentier.rules.edition import Card, Edition, Square

_MOST_SQUARES = _MOST_CARDS = 1000
_MOST_RENTS = 102
NAME_CHARS, TEXT_CHARS = 200, 1000
# What multiplies a sum of money, so that the product still fits in a record.
_MOST_TIMES = 1000
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_SUMS = ("start_cash", "salary", "jail_fine", "houses", "hotels", "less_per_player", "host_fine")
_MORE_SUMS = ("speed_die_cash", "level_salary", "level_price", "winning_cash", "money_times")
# The first key of each is one that the mechanic cannot do without.
_KEYS_OF: dict[Mechanic, tuple[str, ...]] = {
    "levels": ("levels", "level_salary", "level_price"),
    "fortunes": ("street_deck",),
    "first_to": ("winning_cash",),
}
_USED_BY = dict.fromkeys(("group", "price", "mortgage", "rents"), DEED_KINDS) | {
    "house_price": frozenset({"street"}),
    "tax": frozenset({"tax"}),
    "deck": frozenset({"card"}),
}


def edition_mistakes(edition: Edition) -> Iterator[str]:
    if len(edition.squares) > _MOST_SQUARES or len(edition.cards) > _MOST_CARDS:
        yield f"squares and cards: it may have at most {_MOST_SQUARES} squares and {_MOST_CARDS} cards"
        return
    yield from _box_mistakes(edition)
    yield from _wording_mistakes(edition)
    yield from _mechanic_mistakes(edition)
    yield from _square_mistakes(edition)
    yield from _card_mistakes(edition)
    decks: dict[str, list[str]] = {}
    for number in endless_cards(edition):
        decks.setdefault(edition.cards[number].deck, []).append(f"cards[{number}]")
    for deck, keys in decks.items():
        yield f'{", ".join(keys[:5])} can loop for ever: every card of the deck "{deck[:40]}" leads to another draw'


def _box_mistakes(edition: Edition) -> Iterator[str]:
    if not 2 <= edition.min_players <= edition.max_players <= 100:
        yield "min_players and max_players must be in order, from 2 to 100"
    if not 1 <= len(edition.dice) <= 10 or not all(2 <= faces <= 100 for faces in edition.dice):
        yield "dice must list 1 to 10 dice, each of 2 to 100 faces"
    if not all(1 <= count < 2**32 for count in (edition.doubles_to_jail, edition.jail_throws)):
        yield "doubles_to_jail and jail_throws must be at least 1, and fit in 32 bits"
    for key in (*_SUMS, *_MORE_SUMS):
        if not 0 <= (getattr(edition, key) or 0) <= MOST_MONEY:
            yield f"{key} must be from 0 to {MOST_MONEY}"
    if not 0 <= edition.interest_percent <= _MOST_TIMES:
        yield f"interest_percent must be from 0 to {_MOST_TIMES}"
    kinds = [square.kind for square in edition.squares]
    if kinds[:1] != ["go"] or kinds.count("go") != 1 or kinds.count("jail") != 1:
        yield "squares must start with go, and hold one go and one jail"


def _wording_mistakes(edition: Edition) -> Iterator[str]:
    texts = [("name", edition.name), ("money", edition.money)]
    for key in ("house_names", "hotel_names"):
        names = getattr(edition, key)
        texts += [(key, name) for name in names]
        if len(names) not in (0, 2) or not all(names):
            yield f'{key} must be a singular and a plural, such as ["tower", "towers"]'
    for number, square in enumerate(edition.squares):
        texts += [(f"squares[{number}].{key}", getattr(square, key)) for key in ("name", "group", "deck")]
    for number, card in enumerate(edition.cards):
        texts += [(f"cards[{number}].{key}", getattr(card, key)) for key in ("id", "deck", "text")]
    for key, text in texts:
        most = TEXT_CHARS if key.endswith(".text") else NAME_CHARS
        if key.endswith(("name", ".id")) and not text.strip():
            yield f"{key} must not be empty"
        elif len(text) > most or _UNPRINTABLE.search(text):
            yield f"{key} must be one line of at most {most} characters, with no control characters"
    if edition.money and edition.money.count("{}") != 1:
        yield 'money must have {} once, where the figure goes, such as "£{}"'


def _mechanic_mistakes(edition: Edition) -> Iterator[str]:
    if len(set(edition.mechanics)) < len(edition.mechanics):
        yield "mechanics names one twice"
    for mechanic, keys in _KEYS_OF.items():
        if mechanic not in edition.mechanics:
            yield from (f'{key} needs "{mechanic}" among the mechanics' for key in keys if getattr(edition, key))
        elif not getattr(edition, keys[0]):
            yield f'{keys[0]} must be given, for the mechanic "{mechanic}"'
    if edition.levels and not 2 <= edition.levels <= 100:
        yield "levels must be from 2 to 100"
    if edition.street_deck and edition.street_deck not in _decks_that_last(edition):
        yield "street_deck must name a deck with a card that cannot be kept"


def _decks_that_last(edition: Edition) -> set[str]:
    """Any other deck could be empty, with all its cards in players' hands."""
    return {card.deck for card in edition.cards if card.effect not in HELD_EFFECTS and card.effect != "seat_card"}


def _square_mistakes(edition: Edition) -> Iterator[str]:
    sizes = Counter(square.group for square in edition.squares)
    kinds = {square.group: square.kind for square in edition.squares if square.kind in DEED_KINDS}
    decks = _decks_that_last(edition)
    for number, square in enumerate(edition.squares):
        key = f"squares[{number}]"
        figures = (square.price, square.mortgage, square.house_price, square.tax, *square.rents)
        if not all(0 <= figure <= MOST_MONEY for figure in figures):
            yield f"{key} has a figure that is not from 0 to {MOST_MONEY}"
        if square.kind == "card" and square.deck not in decks:
            yield f"{key}.deck must name a deck with a card that cannot be kept"
        for figure, users in _USED_BY.items():
            if getattr(square, figure) and square.kind not in users:
                yield f'{key}.{figure} is not for a square of the kind "{square.kind}"'
        if square.kind not in DEED_KINDS:
            continue
        if not square.group or kinds[square.group] != square.kind:
            yield f"{key}.group must name a group whose squares are all of one kind"
        yield from _deed_mistakes(key, square, sizes[square.group], built_on="no_deals" not in edition.mechanics)


def _deed_mistakes(key: str, square: Square, group_size: int, *, built_on: bool) -> Iterator[str]:
    built_on = built_on and square.kind == "street"
    if not square.price:
        yield f"{key}.price must be given, and be at least 1"
    if built_on and not square.house_price:
        yield f"{key}.house_price must be given, and be at least 1"
    least = 3 if built_on else 1 if square.kind == "street" else group_size
    if len(square.rents) < least:
        yield f"{key}.rents is too short: it needs at least {least}"
    if len(square.rents) > max(least, _MOST_RENTS):
        yield f"{key}.rents is too long: it may have {max(least, _MOST_RENTS)}"
    for lower, higher in pairwise(square.rents):
        if lower >= higher:
            yield f"{key}.rents must rise, but {higher} comes after {lower}"
            break


def _card_mistakes(edition: Edition) -> Iterator[str]:
    uses = Counter(card.id for card in edition.cards)
    kinds = {square.kind for square in edition.squares}
    groups = {square.group for square in edition.squares if square.kind in DEED_KINDS}
    for number, card in enumerate(edition.cards):
        key = f"cards[{number}]"
        if uses[card.id] > 1:
            yield f"{key}.id is used twice"
        if not all(0 <= figure <= MOST_MONEY for figure in (card.amount, card.per_hotel, card.per_level)):
            yield f"{key} has a figure that is not from 0 to {MOST_MONEY}"
        elif card.effect in ("back", "nearest_station", "nearest_utility") and card.amount > _MOST_TIMES:
            yield f'{key}.amount must be at most {_MOST_TIMES}, for the effect "{card.effect}"'
        if (mechanic := MECHANIC_OF.get(card.effect)) and mechanic not in edition.mechanics:
            yield f'{key}.effect "{card.effect}" needs "{mechanic}" among the mechanics'
        if card.per_level and not (edition.levels and card.effect.startswith(("collect", "pay"))):
            yield f'{key}.per_level needs the mechanic "levels", and a card that pays or collects'
        if not 0 <= card.square < len(edition.squares):
            yield f"{key}.square is off the board, whose squares are 0 to {len(edition.squares) - 1}"
        elif card.effect.startswith("nearest_") and card.effect.removeprefix("nearest_") not in kinds:
            yield f"{key}.effect names a kind of square that the board lacks"
        elif not groups.issuperset(card.groups) or len(set(card.groups)) < len(card.groups):
            yield f"{key}.groups must name groups of the board, each once"
        else:
            yield from _effect_mistakes(key, card, edition)


def _effect_mistakes(key: str, card: Card, edition: Edition) -> Iterator[str]:
    if card.effect == "free_square" and not card.groups and edition.squares[card.square].kind not in DEED_KINDS:
        yield f"{key} needs groups, or a square that has a deed"
    if card.effect == "up_to" and not 1 <= card.amount < len(edition.squares):
        yield f"{key}.amount must be from 1 to {len(edition.squares) - 1} squares"
    if not 0 <= card.seat <= 100 or (card.effect == "seat_card") != (card.seat > 0):
        yield f"{key}.seat must be from 1 to 100 on a seat_card, and is not for other cards"
    on_street = edition.street_deck and card.deck == edition.street_deck
    if on_street and (card.effect == "go_to_jail" or destinations(edition, card, 0)):
        yield f"{key}.effect moves its drawer, which no card of the street_deck may"
