"""What makes an edition unplayable. Each mistake is a clause that starts with its key."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from rentier.rules.card_loops import destinations, endless_cards
from rentier.rules.kinds import DEED_KINDS, EFFECTS_OF, HELD_EFFECTS, MOST_MONEY
from rentier.rules.mechanic_check import decks_that_last, mechanic_mistakes

if TYPE_CHECKING:
    from rentier.rules.edition import Card, Edition, Square

_MOST_SQUARES = _MOST_CARDS = 1000
_MOST_PIECES = 100
_MOST_RENTS = 102
_MOST_AUCTION_SECONDS = 3600
NAME_CHARS, TEXT_CHARS = 200, 1000
# What multiplies a sum of money, so that the product still fits in a record.
_MOST_TIMES = 1000
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_SUMS = ("start_cash", "salary", "jail_fine", "houses", "hotels", "less_per_player", "host_fine")
_MORE_SUMS = ("speed_die_cash", "level_salary", "level_price", "winning_cash", "money_times")
_SUMS_OF_TOWERS = ("slot_value", "bid_step", "last_jail_fine")
_BY_SIDE = ("pay_each", "collect_each", "side_collects")
_FARE_OR_PRICE = ("supply", "travel", "airport")
# The kinds of square that each key is for.
_USED_BY: dict[str, Collection[str]] = {
    "group": DEED_KINDS,
    "price": (*DEED_KINDS, *_FARE_OR_PRICE),
    "mortgage": DEED_KINDS,
    "rents": DEED_KINDS,
    "house_price": ("street",),
    "tax": ("tax", "percent_tax", "income_tax", "foundation", "industry_tax"),
    "deck": ("card",),
    "percent": ("percent_tax",),
    "of": ("percent_tax",),
    "salary": ("salary",),
    "to": ("advance",),
    "slots": ("street",),
    "pieces": ("supply", "planning"),
    "monopolist_rents": DEED_KINDS,
    "grants": ("foundation",),
    "industrial_price": ("street",),
    "skyscraper_price": ("street",),
}


def edition_mistakes(edition: Edition) -> Iterator[str]:
    if len(edition.squares) > _MOST_SQUARES or len(edition.cards) > _MOST_CARDS:
        yield f"squares and cards: it may have at most {_MOST_SQUARES} squares and {_MOST_CARDS} cards"
        return
    if len(edition.pieces) > _MOST_PIECES:
        yield f"pieces: it may have at most {_MOST_PIECES}"
        return
    yield from _box_mistakes(edition)
    yield from _wording_mistakes(edition)
    yield from mechanic_mistakes(edition)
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
    for key in (*_SUMS, *_MORE_SUMS, *_SUMS_OF_TOWERS):
        if not 0 <= (getattr(edition, key) or 0) <= MOST_MONEY:
            yield f"{key} must be from 0 to {MOST_MONEY}"
    if not 0 <= edition.interest_percent <= _MOST_TIMES:
        yield f"interest_percent must be from 0 to {_MOST_TIMES}"
    if not 0 <= edition.auction_seconds <= _MOST_AUCTION_SECONDS:
        yield f"auction_seconds must be from 0 to {_MOST_AUCTION_SECONDS}"
    kinds = [square.kind for square in edition.squares]
    if kinds[:1] != ["go"] or kinds.count("go") != 1 or kinds.count("jail") != 1:
        yield "squares must start with go, and hold one go and one jail"


def _wording_mistakes(edition: Edition) -> Iterator[str]:
    texts = [("name", edition.name), ("money", edition.money)]
    texts += [(key, text) for key in ("tower_name", "tile_name") if (text := getattr(edition, key))]
    for key in ("house_names", "hotel_names"):
        names = getattr(edition, key)
        texts += [(key, name) for name in names]
        if len(names) not in (0, 2) or not all(names):
            yield f'{key} must be a singular and a plural, such as ["tower", "towers"]'
    for number, square in enumerate(edition.squares):
        texts += [(f"squares[{number}].{key}", getattr(square, key)) for key in ("name", "group", "deck")]
    for number, card in enumerate(edition.cards):
        texts += [(f"cards[{number}].{key}", getattr(card, key)) for key in ("id", "deck", "text")]
    for number, piece in enumerate(edition.pieces):
        texts += [(f"pieces[{number}].{key}", getattr(piece, key)) for key in ("id", "name")]
    for key, text in texts:
        most = TEXT_CHARS if key.endswith(".text") else NAME_CHARS
        if key.endswith(("name", ".id")) and not text.strip():
            yield f"{key} must not be empty"
        elif len(text) > most or _UNPRINTABLE.search(text):
            yield f"{key} must be one line of at most {most} characters, with no control characters"
    if edition.money and edition.money.count("{}") != 1:
        yield 'money must have {} once, where the figure goes, such as "£{}"'


def _square_mistakes(edition: Edition) -> Iterator[str]:
    sizes = Counter(square.group for square in edition.squares)
    kinds = {square.group: square.kind for square in edition.squares if square.kind in DEED_KINDS}
    decks = decks_that_last(edition)
    for number, square in enumerate(edition.squares):
        key = f"squares[{number}]"
        figures = (square.price, square.mortgage, square.house_price, square.tax, square.salary, *square.rents)
        more = (square.industrial_price, square.skyscraper_price, *square.monopolist_rents, *square.grants)
        if not all(0 <= figure <= MOST_MONEY for figure in figures + more):
            yield f"{key} has a figure that is not from 0 to {MOST_MONEY}"
        if square.kind == "card" and square.deck not in decks:
            yield f"{key}.deck must name a deck with a card that cannot be kept"
        for figure, users in _USED_BY.items():
            if getattr(square, figure) and square.kind not in users:
                yield f'{key}.{figure} is not for a square of the kind "{square.kind}"'
        yield from _kind_mistakes(key, square, edition)
        if square.kind not in DEED_KINDS:
            continue
        if not square.group or kinds[square.group] != square.kind:
            yield f"{key}.group must name a group whose squares are all of one kind"
        yield from _deed_mistakes(key, square, sizes[square.group], edition)


def _kind_mistakes(key: str, square: Square, edition: Edition) -> Iterator[str]:
    if square.kind in _FARE_OR_PRICE and not square.price:
        yield f"{key}.price must be given, and be at least 1"
    if square.kind == "percent_tax" and not 1 <= square.percent <= 100:
        yield f"{key}.percent must be from 1 to 100"
    if len(square.grants) > max(edition.dice, default=0):
        yield f"{key}.grants has more sums than a die has faces"
    if square.kind == "advance" and not 0 <= square.to < len(edition.squares):
        yield f"{key}.to is off the board, whose squares are 0 to {len(edition.squares) - 1}"
    elif square.kind == "advance" and edition.squares[square.to].kind == "advance":
        yield f'{key}.to must not name a square of the kind "advance"'


def _deed_mistakes(key: str, square: Square, group_size: int, edition: Edition) -> Iterator[str]:
    is_street, has_sides = square.kind == "street", "sides" in edition.mechanics
    built_on = edition.has_houses and is_street
    if not is_street and ("towers" in edition.mechanics or "districts" in edition.mechanics):
        return  # its kind is the mistake
    if not square.price:
        yield f"{key}.price must be given, and be at least 1"
    if built_on and not square.house_price:
        yield f"{key}.house_price must be given, and be at least 1"
    least = 3 if built_on else group_size if not is_street else int("tower_income" not in edition.mechanics)
    yield from _rent_mistakes(f"{key}.rents", square.rents, least, may_stay=has_sides)
    if has_sides and is_street and len(square.monopolist_rents) != 5:
        yield f"{key}.monopolist_rents must list five: bare, with one to three houses, and with the hotel"
    elif has_sides:
        yield from _rent_mistakes(f"{key}.monopolist_rents", square.monopolist_rents, least, may_stay=True)


def _rent_mistakes(key: str, rents: tuple[int, ...], least: int, *, may_stay: bool) -> Iterator[str]:
    if len(rents) < least:
        yield f"{key} is too short: it needs at least {least}"
    if len(rents) > max(least, _MOST_RENTS):
        yield f"{key} is too long: it may have {max(least, _MOST_RENTS)}"
    for lower, higher in pairwise(rents):
        if lower > higher or (lower == higher and not may_stay):
            yield f"{key} must {'not fall' if may_stay else 'rise'}, but {higher} comes after {lower}"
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
        knowing = [mechanic for mechanic, effects in EFFECTS_OF.items() if card.effect in effects]
        if knowing and not set(knowing).intersection(edition.mechanics):
            yield f'{key}.effect "{card.effect}" needs "{knowing[0]}" among the mechanics'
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
    if card.effect in ("up_to", "forward") and not 1 <= card.amount < len(edition.squares):
        yield f"{key}.amount must be from 1 to {len(edition.squares) - 1} squares"
    if not 0 <= card.seat <= 100 or (card.effect == "seat_card") != (card.seat > 0):
        yield f"{key}.seat must be from 1 to 100 on a seat_card, and is not for other cards"
    if card.effect == "free_tile" and edition.squares[card.square].kind != "supply":
        yield f'{key}.square must name a square of the kind "supply"'
    if card.when and ("towers" not in edition.mechanics or card.effect in HELD_EFFECTS):
        yield f'{key}.when needs the mechanic "towers", and is not for a reply or a jail card'
    if card.side and ("sides" not in edition.mechanics or card.effect not in _BY_SIDE):
        yield f'{key}.side needs the mechanic "sides", and one of the effects {", ".join(_BY_SIDE)}'
    if not 0 <= card.minimum <= sum(edition.dice) or (card.effect == "gamble") != (card.minimum > 0):
        yield f"{key}.minimum must be from 1 to {sum(edition.dice)} on a gamble, and is not for other cards"
    on_street = edition.street_deck and card.deck == edition.street_deck
    if on_street and (card.effect == "go_to_jail" or destinations(edition, card, 0)):
        yield f"{key}.effect moves its drawer, which no card of the street_deck may"
