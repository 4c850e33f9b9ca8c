"""Deeds that are dealt before the start (R35)."""

from rentier.rules.chance import DEEDS, Chance
from rentier.rules.debt import pay
from rentier.rules.events import BANK, Dealt, DeedMoved
from rentier.rules.evolve import changes_no_position, emit
from rentier.rules.rulebook import Rulebook
from rentier.rules.state import State


def install(book: Rulebook) -> None:
    book.deal = _deal
    book.apply[Dealt] = changes_no_position


def _deal(state: State, starter: int, chance: Chance) -> None:
    for seat in state.seats_from(starter) * state.options.dealt_deeds:
        square = int(chance.draw(DEEDS, [str(deed) for deed in state.board.deeds if state.owner[deed] == BANK]))
        emit(state, Dealt(seat, square))
        pay(state, seat, BANK, state.board.squares[square].price, "purchase", square)
        emit(state, DeedMoved(square, BANK, seat))
