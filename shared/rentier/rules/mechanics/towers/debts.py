"""What is owed, and a debtor who gives a tile in place of cash (E9, E10, P3)."""

from rentier.rules.chance import Chance
from rentier.rules.debt import owe, pay
from rentier.rules.events import BANK, StayedInJail
from rentier.rules.evolve import emit
from rentier.rules.flow import at_once
from rentier.rules.mechanics.towers.tiles import lose_top
from rentier.rules.rulebook import Rulebook
from rentier.rules.state import State
from rentier.rules.steps import Debt, LeaveJailAndMove


def install(book: Rulebook) -> None:
    book.steps[Debt] = at_once(_settle)
    book.credit = lambda state, seat, deeds: 0
    book.rent = lambda state, square, throw: state.board.squares[square].rents[0]
    book.fail_throw = _fail_throw
    book.wording.rules.append(
        lambda edition, _: (
            f"There are no buildings, mortgages or trades. Whoever cannot pay gives their top {edition.tile_name}."
        )
    )


def _settle(state: State, debt: Debt, chance: Chance) -> None:
    debtor = state.players[debt.debtor]
    if debtor.tower:
        lose_top(state, debt.debtor, debt.creditor, "debt")
    else:
        pay(state, debt.debtor, debt.creditor, debtor.cash, debt.reason, debt.square)


def _fail_throw(state: State, seat: int) -> None:
    emit(state, StayedInJail(seat))
    if state.players[seat].jail_throws >= state.edition.jail_throws:
        fine = state.edition.last_jail_fine
        state.pending.append(LeaveJailAndMove())
        owe(state, seat, BANK, state.options.jail_fine if fine is None else fine, "jail_fine")
