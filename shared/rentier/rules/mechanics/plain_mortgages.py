"""For the mechanics in which a mortgaged deed changes hands with no interest and no choice (A7, C13)."""

from rentier.rules.flow import at_once
from rentier.rules.rulebook import Rulebook
from rentier.rules.steps import Redemption


def drop_transfer_interest(book: Rulebook) -> None:
    book.interest_on = lambda state, deeds: 0
    book.steps[Redemption] = at_once(lambda state, step, chance: None)
