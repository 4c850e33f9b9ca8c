"""Whoever lands on a deed that the bank holds has to buy it (R50)."""

from rentier.rules.debt import owe
from rentier.rules.events import BANK, Event
from rentier.rules.rulebook import Rulebook
from rentier.rules.state import State
from rentier.rules.steps import Delivery
from rentier.rules.wording import Why


def install(book: Rulebook) -> None:
    book.land_on_unowned = _buy
    book.wording.rules.append("Whoever lands on a deed of the bank's has to buy it.")
    book.wording.explanations.append(_explain)


def _buy(state: State, seat: int, square: int) -> None:
    state.pending.append(Delivery(seat, square))
    owe(state, seat, BANK, state.board.squares[square].price, "purchase", square)


def _explain(state: State, event: Event, usual: Why) -> Why:
    """Takes the place of R6, once play has begun."""
    why, ruling = usual
    return (why and f"{why}, which its visitor must buy", 50) if ruling == 6 and state.round else usual
