"""Buying or declining the deed just landed on (R6)."""

from rentier.rules.chance import Chance
from rentier.rules.commands import Buy, Decline
from rentier.rules.debt import pay
from rentier.rules.events import BANK, Declined, DeedMoved
from rentier.rules.evolve import emit
from rentier.rules.refusals import Refusal
from rentier.rules.state import State
from rentier.rules.steps import Purchase, Sale
from rentier.rules.wealth import cash_refusal


def offer_deed(state: State, seat: int, square: int) -> None:
    state.pending.append(Purchase(square))


def buy_refusal(state: State, seat: int, command: Buy) -> Refusal | None:
    return cash_refusal(state, seat, state.board.squares[state.players[seat].at].price)


def buy(state: State, seat: int, command: Buy, chance: Chance) -> None:
    square = state.take(Purchase).square
    pay(state, seat, BANK, state.board.squares[square].price, "purchase", square)
    emit(state, DeedMoved(square, BANK, seat))


def decline(state: State, seat: int, command: Decline, chance: Chance) -> None:
    square = state.take(Purchase).square
    emit(state, Declined(seat, square))
    state.pending.append(Sale(square))
