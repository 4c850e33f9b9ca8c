"""Moving, and dealing with the square and its card (R4, R5, R14 to R16)."""

from typing import assert_never

from rentier.rules import jail
from rentier.rules.chance import Chance
from rentier.rules.debt import owe, pay
from rentier.rules.edition import Card
from rentier.rules.events import BANK, CardDrawn, CardMoved, Moved, Thrown
from rentier.rules.evolve import emit
from rentier.rules.rent import rent, rent_is_due
from rentier.rules.state import State
from rentier.rules.steps import Charge, Debt, Purchase
from rentier.rules.wealth import pieces


def move(state: State, seat: int, squares: int, chance: Chance) -> None:
    """Goes forwards, or backwards if `squares` is negative, and deals with the square."""
    _land(state, seat, _travel(state, seat, squares), chance)


def _travel(state: State, seat: int, squares: int) -> int:
    laps, square = divmod(state.players[seat].at + squares, state.board.size)
    emit(state, Moved(seat, square))
    if laps > 0:
        pay(state, BANK, seat, laps * state.options.salary, "salary")
    return square


def _land(state: State, seat: int, square: int, chance: Chance) -> None:
    if state.board.group[square]:
        owner = state.owner[square]
        if owner == BANK:
            state.pending.append(Purchase(square))
        elif rent_is_due(state, seat, square):
            owe(state, seat, owner, rent(state, square, sum(state.throw)), "rent", square)
        return
    printed = state.board.squares[square]
    if printed.kind == "card":
        _draw(state, seat, printed.deck, chance)
    elif printed.kind == "tax":
        owe(state, seat, BANK, printed.tax, "tax", square)
    elif printed.kind == "go_to_jail":
        jail.arrest(state, seat, "square")


def _draw(state: State, seat: int, deck: str, chance: Chance) -> None:
    # Picking among the cards not yet seen is the same as one shuffle, and leaves no secret order to guard.
    card = chance.draw(deck, state.unseen[deck] or state.bottom[deck][:1])
    emit(state, CardDrawn(seat, card))
    _obey(state, seat, state.board.cards[card], chance)


def _obey(state: State, seat: int, card: Card, chance: Chance) -> None:
    match card.effect:
        case "collect":
            pay(state, BANK, seat, card.amount, "card")
        case "advance":
            move(state, seat, (card.square - state.players[seat].at - 1) % state.board.size + 1, chance)
        case "pay":
            owe(state, seat, BANK, card.amount, "card")
        case "nearest_station" | "nearest_utility":
            _go_to_nearest(state, seat, card, chance)
        case "back":
            move(state, seat, -card.amount, chance)
        case "go_to_jail":
            jail.arrest(state, seat, "card")
        case "jail_card":
            emit(state, CardMoved(card.id, BANK, seat))
        case "pay_each" | "collect_each":
            for rival in reversed(state.seats_from(seat)[1:]):
                debtor, creditor = (seat, rival) if card.effect == "pay_each" else (rival, seat)
                state.pending.append(Charge(Debt(debtor, creditor, card.amount, "card")))
        case "repairs":
            standing = [pieces(state, street) for group in state.players[seat].groups for street in group]
            bill = sum(houses * card.amount + hotels * card.per_hotel for houses, hotels in standing)
            owe(state, seat, BANK, bill, "card")
        case unknown:
            assert_never(unknown)


def _go_to_nearest(state: State, seat: int, card: Card, chance: Chance) -> None:
    board, at = state.board, state.players[seat].at
    kind = card.effect.removeprefix("nearest_")
    distance = next(n for n in range(1, board.size + 1) if board.squares[(at + n) % board.size].kind == kind)
    square = _travel(state, seat, distance)
    if not rent_is_due(state, seat, square):
        _land(state, seat, square, chance)
        return
    if kind == "utility":
        dice = chance.throw(seat, state.edition.dice)
        emit(state, Thrown(seat, dice, "rent"))
        base = sum(dice)
    else:
        base = rent(state, square, sum(state.throw))
    owe(state, seat, state.owner[square], card.amount * base, "rent", square)
