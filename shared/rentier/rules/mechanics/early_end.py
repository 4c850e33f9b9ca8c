"""A game that ends at a set number of bankruptcies (R37)."""

from rentier.rules.bankruptcy import clear_buildings, hand_over_estate
from rentier.rules.ending import end_game
from rentier.rules.events import BANK
from rentier.rules.rulebook import Rulebook
from rentier.rules.state import State
from rentier.text.words import ordinal


def install(book: Rulebook) -> None:
    usual = book.go_out

    def go_out(state: State, seat: int, creditor: int, resigned: bool) -> None:
        if len(state.gone) + 1 != state.options.bankruptcies_to_end:
            usual(state, seat, creditor, resigned)
            return
        if creditor == BANK:
            clear_buildings(state, seat, refund=False)
        hand_over_estate(state, seat, creditor, resigned)
        end_game(state, "bankruptcies")

    book.go_out = go_out
    book.wording.rules.append(
        lambda _, options: f"The game ends when the {ordinal(options.bankruptcies_to_end or 1)} player goes out."
    )
