"""A game that ends when somebody cannot pay, and that the most cash wins (R53)."""

from rentier.rules import wealth
from rentier.rules.bankruptcy import clear_buildings, hand_over_estate
from rentier.rules.debt import pay
from rentier.rules.ending import end_game
from rentier.rules.events import BANK
from rentier.rules.rulebook import Rulebook
from rentier.rules.state import State


def install(book: Rulebook) -> None:
    usual = book.go_out

    def go_out(state: State, seat: int, creditor: int, resigned: bool) -> None:
        if resigned:
            usual(state, seat, creditor, resigned)
            return
        # The deeds go to the bank, or they would decide a tie for the creditor.
        pay(state, seat, creditor, state.players[seat].cash, "bankruptcy")
        clear_buildings(state, seat, refund=False)
        hand_over_estate(state, seat, BANK, resigned)
        end_game(state, "cannot_pay")

    book.go_out, book.standing = go_out, _cash_first
    book.wording.rules.append("The game ends when somebody cannot pay, and the most cash wins.")


def _cash_first(state: State, seat: int) -> tuple[int, int]:
    everything, cash = wealth.standing(state, seat)
    return cash, everything
