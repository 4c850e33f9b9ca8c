"""Owing and paying (R29)."""

from rentier.rules.events import BANK, FellShort, Paid, Reason
from rentier.rules.evolve import emit
from rentier.rules.state import State
from rentier.rules.steps import Charge, Debt


def pay(state: State, payer: int, payee: int, amount: int, reason: Reason, square: int | None = None) -> None:
    """Moves cash that is known to be there."""
    if amount:
        emit(state, Paid(payer, payee, amount, reason, square))


def owe(state: State, debtor: int, creditor: int, amount: int, reason: Reason, square: int | None = None) -> None:
    """Pays at once, or makes the game wait until the debtor can."""
    if state.players[debtor].cash < amount:
        emit(state, FellShort(debtor, creditor, amount, reason, square))
        state.pending.append(Debt(debtor, creditor, amount, reason, square))
    elif amount:
        emit(state, Paid(debtor, creditor, amount, reason, square))


def fall_due(state: State, charge: Charge) -> None:
    debt = charge.debt
    if not any(seat != BANK and state.players[seat].out for seat in (debt.debtor, debt.creditor)):
        owe(state, debt.debtor, debt.creditor, debt.amount, debt.reason, debt.square)
