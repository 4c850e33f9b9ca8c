"""Warns of likely slips in an edition that can still be played."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from rentier.rules.board import board_of
from rentier.rules.card_loops import destinations
from rentier.rules.conflicts import conflicts, open_options, speed_die_cash
from rentier.rules.edition import Card, Edition
from rentier.rules.edition_file import is_packaged, load_edition, packaged_names
from rentier.rules.inheritance import Table
from rentier.rules.kinds import COUNTING_EFFECTS, DEED_KINDS, SIDES
from rentier.rules.presets import HOSTED_MAX_ROUNDS, PRESETS, preset

MONEY_EFFECTS = (
    *("collect", "pay", "pay_each", "collect_each", "repairs"),
    *("duel", "levy", "bargain", "side_collects", "gamble"),
)
_NEED_AN_AMOUNT = (*MONEY_EFFECTS, *COUNTING_EFFECTS)
_USED_BY = {"square": ("advance", "free_square", "free_tile"), "groups": ("free_square",), "per_hotel": ("repairs",)}
_IGNORED_UNDER = (
    ("towers", "mortgage"),
    ("towers", "house_price"),
    ("tower_income", "rents"),
    ("districts", "mortgage"),
)
_LITTLE_CASH = 500


def notes_on(edition: Edition, written: Table | None = None) -> Iterator[str]:
    """Each is a clause that starts with its key, or with a preset. `written` shows what was left out."""
    if edition.name.lower() in packaged_names() and not is_packaged(edition):
        yield f'name: an edition that comes with rentier is also called "{edition.name}", and this one differs from it'
    if edition.min_players > 2:
        yield "min_players: it is only for lone games, since any tournament can come to a table of 2"
    yield from _on_usual_sums(edition)
    yield from _on_squares(edition)
    yield from _on_cards(edition)
    yield from _on_pieces(edition)
    for number, row in enumerate((written or {}).get("cards", ())):
        if row["effect"] == "advance" and "square" not in row:
            yield f'cards[{number}].square: it is not given, so "{row["id"]}" goes to {edition.squares[0].name}'
    yield from _on_options(edition)


def _on_usual_sums(edition: Edition) -> Iterator[str]:
    """The defaults of these sums suit a start with 1,500, and not a much smaller one."""
    if edition.start_cash < _LITTLE_CASH:
        if edition.host_fine is None:
            yield f"host_fine: it is not given, so a director's fine is {edition.amount(board_of(edition).host_fine)}"
        if edition.speed_die_cash is None and len(edition.dice) == 2 and "speed_die" in open_options(edition):
            yield f"speed_die_cash: it is not given, so the speed die adds {edition.amount(speed_die_cash(edition))}"


def _on_squares(edition: Edition) -> Iterator[str]:
    spellings: dict[str, str] = {}
    names = Counter(square.name.casefold() for square in edition.squares if square.kind in DEED_KINDS)
    if not names:
        yield "squares: there is nothing to buy"
    for number, square in enumerate(edition.squares):
        if square.kind in ("tax", "income_tax", "industry_tax") and not square.tax:
            yield f"squares[{number}].tax: it is not given, so {square.name} costs nothing"
        if square.kind not in DEED_KINDS:
            continue
        if (first := spellings.setdefault(square.group.strip().casefold(), square.group)) != square.group:
            yield f'squares[{number}].group: "{square.group}" is another group than "{first}"'
        if names.pop(square.name.casefold(), 1) > 1:
            yield f"squares[{number}].name: another deed is also called {square.name}"
        for mechanic, key in _IGNORED_UNDER:
            if mechanic in edition.mechanics and getattr(square, key):
                yield f'squares[{number}].{key}: it does nothing under the mechanic "{mechanic}"'
        if edition.has_houses and not square.mortgage:
            yield f"squares[{number}].mortgage: it is not given, so to mortgage {square.name} raises nothing"
        if square.mortgage > square.price:
            yield f"squares[{number}].mortgage: it is more than the price of {square.name}"


def _on_cards(edition: Edition) -> Iterator[str]:
    draws = {number: square.deck for number, square in enumerate(edition.squares) if square.kind == "card"}
    used = {*draws.values(), edition.street_deck, edition.dealt_deck if edition.dealt_cards else ""}
    used.update(SIDES if any(square.kind == "side_card" for square in edition.squares) else ())
    for deck in dict.fromkeys(card.deck for card in edition.cards):
        if deck not in used:
            yield f'cards: no square draws from the deck "{deck}"'
    packaged = [card for name in packaged_names() for card in load_edition(name).cards]
    for number, card in enumerate(edition.cards):
        if card in packaged:
            continue
        yield from (f"cards[{number}].{clause}" for clause in _on_wording(card, packaged))
        for key, effects in _USED_BY.items():
            if getattr(card, key) and card.effect not in effects:
                yield f'cards[{number}].{key}: it does nothing on "{card.id}", whose effect is {card.effect}'
        if card.effect in _NEED_AN_AMOUNT and not (card.amount or card.per_level or card.per_hotel):
            yield f'cards[{number}].amount: it is not given, so for "{card.id}" it is 0'
        if card.effect in ("advance", "back"):
            ends = (to for at, deck in draws.items() if deck == card.deck for to in destinations(edition, card, at))
            if (end := next((to for to in ends if to in draws), None)) is not None:
                yield f'cards[{number}]: "{card.id}" can lead to another draw, on square {end}'


def _on_pieces(edition: Edition) -> Iterator[str]:
    offered = {edition.office, *(id_ for square in edition.squares for id_ in square.pieces)}
    for number, piece in enumerate(edition.pieces):
        if piece.kind in ("tile", "bonus", "hazard") and piece.id not in offered:
            yield f'pieces[{number}]: no square names "{piece.id}", so nobody can get one'
        if piece.kind == "waiver" and not any(square.kind == "parking" for square in edition.squares):
            yield f'pieces[{number}]: there is no parking square, so nobody can get "{piece.id}"'


def _on_wording(card: Card, packaged: Sequence[Card]) -> Iterator[str]:
    if not card.text:
        yield f'text: it is not given, so players are shown only "{card.id}"'
    elif card.effect in COUNTING_EFFECTS:
        for twin in (each for each in packaged if each.text == card.text and each.amount != card.amount):
            yield f'text: "{card.text}" was written for the amount {twin.amount}, and not {card.amount}'
            break


def _on_options(edition: Edition) -> Iterator[str]:
    own = preset("classic", edition)
    if own.equal_turns and not own.minutes:
        yield "options.equal_turns: it does nothing unless minutes is set"
    if (own.max_rounds or 0) > HOSTED_MAX_ROUNDS:
        yield f"options.max_rounds: a hosted game has at most {HOSTED_MAX_ROUNDS:,}, so it will need a lower one"
    presets: dict[str, list[str]] = {}
    for name in PRESETS:
        for clash in _clashes(edition, name):
            presets.setdefault(clash, []).append(name)
    for clash, names in presets.items():
        yield f"{'any preset' if len(names) == len(PRESETS) else '--rules ' + ', '.join(names)}: {clash}"


def _clashes(edition: Edition, name: str) -> Iterator[str]:
    options, sizes = preset(name, edition), range(edition.min_players, edition.max_players + 1)
    firsts = {size: next(conflicts(edition, options, size), ("", "")) for size in sizes}
    for key, run in groupby(sizes, lambda size: firsts[size][0]):
        least, *more = run
        if key in open_options(edition):  # that G5 rules a preset out is no slip of the author's
            players = f" by {least}{f' to {more[-1]}' if more else ''} players" * (1 + len(more) < len(sizes))
            yield f"it cannot be played{players} as it is, because of {key}: {firsts[least][1]}"
