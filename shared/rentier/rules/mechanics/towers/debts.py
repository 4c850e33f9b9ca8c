"""What is owed, and a debtor who gives a tile in place of cash (E9, E10, P3)."""

from rentier.rules.chance import Chance
from rentier.rules.debt import pay
from rentier.rules.flow import at_once
from rentier.rules.mechanics.towers.tiles import lose_top
from rentier.rules.rulebook import Rulebook
from rentier.rules.state import State
from rentier.rules.steps import Debt


def install(book: Rulebook) -> None:
    book.steps[Debt] = at_once(_settle)
    book.credit = lambda state, seat, deeds: 0
    book.rent = lambda state, square, throw: state.board.squares[square].rents[0]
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
