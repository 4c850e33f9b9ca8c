"""Owing and paying (R29), and the host's fines (R40)."""

from rentier.rules.chance import Chance
from rentier.rules.commands import Fine
from rentier.rules.events import BANK, FellShort, Paid, Reason
from rentier.rules.evolve import emit
from rentier.rules.refusals import Code, Refusal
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


def fall_due(state: State, charge: Charge, chance: Chance) -> None:
    debt = charge.debt
    if not any(seat != BANK and state.players[seat].out for seat in (debt.debtor, debt.creditor)):
        owe(state, debt.debtor, debt.creditor, debt.amount, debt.reason, debt.square)


def fine_refusal(state: State, seat: int, command: Fine) -> Refusal | None:
    if not 0 <= command.seat < len(state.players):
        return Refusal(Code.NO_SUCH_PLAYER, f"There is no seat {command.seat}.")
    if state.players[command.seat].out:
        return Refusal(Code.PLAYER_OUT, f"{state.players[command.seat].name} is out of the game.")
    return None


def fine(state: State, seat: int, command: Fine, chance: Chance) -> None:
    owe(state, command.seat, BANK, state.board.host_fine, "fine")
