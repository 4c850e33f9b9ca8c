"""A game without auctions, buildings, mortgages or trades (R51)."""

from rentier.rules import commands as c
from rentier.rules.chance import Chance
from rentier.rules.mechanics.house_rules import stop_auctions
from rentier.rules.rulebook import Awaited, Rulebook
from rentier.rules.state import State
from rentier.rules.steps import Debt

_DEALS = (c.Bid, c.Pass, c.Build, c.Sell, c.SellGroup, c.Mortgage, c.Redeem, c.Keep, c.Offer, c.Accept, c.Reject)


def install(book: Rulebook) -> None:
    usual = book.steps[Debt]

    def settle(state: State, debt: Debt, chance: Chance) -> Awaited:
        """With nothing to raise cash by, a debtor has nothing to decide."""
        if usual(state, debt, chance):
            state.pending.pop()
            state.rules.go_out(state, debt.debtor, debt.creditor, False)
        return None

    stop_auctions(book)
    book.steps[Debt] = settle
    book.pieces_allowed = lambda state, seat: 0
    book.forbid(*_DEALS)
    book.wording.rules.append("There are no auctions, buildings, mortgages or trades.")
