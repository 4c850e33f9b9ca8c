"""Cards that lead to more cards."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING

from rentier.rules.kinds import HELD_EFFECTS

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
    squares: dict[str, list[int]] = {}
    for number, square in enumerate(edition.squares):
        if square.kind == "card":
            squares.setdefault(square.deck, []).append(number)
    deck_at = {number: deck for deck, numbers in squares.items() for number in numbers}
    cards = {
        n: card for n, card in enumerate(edition.cards) if card.deck in squares and card.effect not in HELD_EFFECTS
    }
    leads_to: dict[tuple[str, str, int, int], set[str | None]] = {}
    for card in cards.values():
        if _move_of(card) not in leads_to:
            # A long stride from a few squares covers the board, and from all of them would be slow to follow.
            starts = squares[card.deck] if card.effect != "up_to" or card.amount < 16 else squares[card.deck][:16]
            leads_to[_move_of(card)] = {deck_at.get(to) for at in starts for to in destinations(edition, card, at)}
    suspects = {card.deck for card in cards.values()}
    while cleared := suspects & {card.deck for card in cards.values() if suspects.isdisjoint(leads_to[_move_of(card)])}:
        suspects -= cleared
    return [number for number, card in cards.items() if card.deck in suspects]


def _move_of(card: Card) -> tuple[str, str, int, int]:
    return card.deck, card.effect, card.square, card.amount
