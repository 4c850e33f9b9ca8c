"""Whoever lands on a deed that the bank holds has to buy it (R50)."""

from rentier.rules.debt import owe
from rentier.rules.events import BANK
from rentier.rules.rulebook import Rulebook
from rentier.rules.state import State
from rentier.rules.steps import Delivery


def install(book: Rulebook) -> None:
    book.land_on_unowned = _buy


def _buy(state: State, seat: int, square: int) -> None:
    state.pending.append(Delivery(seat, square))
    owe(state, seat, BANK, state.board.squares[square].price, "purchase", square)
