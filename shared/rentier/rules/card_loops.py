"""Finds the cards of an edition that could keep a player drawing for ever."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rentier.rules.edition import Card, Edition


def destinations(edition: Edition, card: Card, at: int) -> Collection[int]:
    """The squares that whoever draws the card on `at` may have to deal with next. To draw again is to stay."""
    size = len(edition.squares)
    match card.effect:
        case "advance":
            return (card.square,)
        case "back":
            return ((at - card.amount) % size,)
        case "forward":
            return ((at + card.amount) % size,)
        case "up_to":
            return [(at + steps) % size for steps in range(1, min(card.amount, size) + 1)]
        case "step_or_draw":
            return at, (at + 1) % size
        case "seat_card":
            return (at,)
        case "nearest_station" | "nearest_utility" | "free_square":
            return (size,)  # some deed, where every chain ends
        case _:
            return ()


def endless_cards(edition: Edition) -> list[int]:
    """The numbers of the cards that could keep a player drawing for ever.

    A deck goes round, so an endless chain meets every card of it that nobody holds. One card that cannot keep the
    chain going therefore clears its whole deck, and clearing one deck may clear another.
    """
    squares: dict[str, int] = {}  # each set of squares is the bits of an integer
    for number, square in enumerate(edition.squares):
        if square.kind == "card":
            squares[square.deck] = squares.get(square.deck, 0) | 1 << number
    cards = {n: card for n, card in enumerate(edition.cards) if card.deck in squares and not card.is_kept}
    reaches = {(card.deck, _reach(edition, card, squares[card.deck])) for card in cards.values()}
    suspects = {deck for deck, _ in reaches}
    endless = sum(squares[deck] for deck in suspects)
    while cleared := {deck for deck, reach in reaches if not reach & endless and deck in suspects}:
        suspects -= cleared
        endless -= sum(squares[deck] for deck in cleared)
    return [number for number, card in cards.items() if card.deck in suspects]


def _reach(edition: Edition, card: Card, starts: int) -> int:
    """`destinations` from all of these squares at once."""
    size = len(edition.squares)
    if card.effect == "advance":
        return 1 << card.square if 0 <= card.square < size else 0
    if card.effect == "up_to":
        ahead, covered, most = starts << 1, 1, min(card.amount, size)
        while covered < most:
            ahead, covered = ahead | ahead << min(covered, most - covered), 2 * covered
    else:
        ahead = 0
        for steps in destinations(edition, card, 0):
            ahead |= starts << steps if steps < size else 0
    return (ahead | ahead >> size) & (1 << size) - 1
