"""How often a token lands on each square, from an edition's dice, cards and board."""

from collections import defaultdict
from math import fsum

from rentier.rules.edition import Card, Edition

Odds = dict[int, float]

# Enough for the odds to settle on any board that has a card or a jail.
_THROWS_TO_SETTLE = 50


def throw_odds(edition: Edition) -> tuple[Odds, ...]:
    """For each square, where one throw from it ends, after any card."""
    size, totals = len(edition.squares), _totals(edition.dice)
    onward = [_onward(edition, square) for square in range(size)]
    rows = []
    for start in range(size):
        row: Odds = defaultdict(float)
        for total, thrown in totals.items():
            for end, drawn in onward[(start + total) % size].items():
                row[end] += thrown * drawn
        rows.append(dict(row))
    return tuple(rows)


def long_run_odds(throws: tuple[Odds, ...]) -> tuple[float, ...]:
    """The share of all throws that end on each square."""
    shares = [1 / len(throws)] * len(throws)
    for _ in range(_THROWS_TO_SETTLE):
        after = [0.0] * len(throws)
        for share, row in zip(shares, throws, strict=True):
            for end, chance in row.items():
                after[end] += share * chance
        shares = after
    return tuple(shares)


def mean_throw(edition: Edition) -> float:
    return fsum((faces + 1) / 2 for faces in edition.dice)


def _totals(dice: tuple[int, ...]) -> Odds:
    totals = {0: 1.0}
    for faces in dice:
        after: Odds = defaultdict(float)
        for total, chance in totals.items():
            for face in range(1, faces + 1):
                after[total + face] += chance / faces
        totals = after
    return totals


def _onward(edition: Edition, square: int) -> Odds:
    printed = edition.squares[square]
    if printed.kind == "go_to_jail":
        return {_next(edition, square, "jail"): 1.0}
    if printed.kind == "advance":
        return {printed.to: 1.0}
    deck = [card for card in edition.cards if card.deck == printed.deck]
    ends: Odds = defaultdict(float)
    for card in deck:
        ends[_destination(edition, square, card)] += 1 / len(deck)
    return ends or {square: 1.0}


def _destination(edition: Edition, square: int, card: Card) -> int:
    match card.effect:
        case "advance":
            return card.square
        case "back":
            return (square - card.amount) % len(edition.squares)
        case "go_to_jail":
            return _next(edition, square, "jail")
        case "nearest_station" | "nearest_utility":
            return _next(edition, square, card.effect.removeprefix("nearest_"))
    return square


def _next(edition: Edition, square: int, kind: str) -> int:
    size = len(edition.squares)
    return next(n % size for n in range(square + 1, square + size + 1) if edition.squares[n % size].kind == kind)
