"""Deeds that are dealt before the start (R35)."""

from rentier.rules.chance import DEEDS, Chance
from rentier.rules.debt import pay
from rentier.rules.events import BANK, Dealt, DeedMoved, Event, Paid
from rentier.rules.evolve import changes_no_position, emit
from rentier.rules.rulebook import Rulebook
from rentier.rules.state import State
from rentier.rules.wording import Why
from rentier.text.words import counted


def install(book: Rulebook) -> None:
    book.deal = _deal
    book.apply[Dealt] = changes_no_position
    book.wording.rules.append(
        lambda _, options: (
            f"Each player is dealt {counted(options.dealt_deeds, 'deed')} at the start, and pays for them."
        )
    )
    book.wording.events[Dealt] = "deed", lambda names, x: f"{names.who(x.seat)} was dealt {names.place(x.square)}"
    book.wording.explanations.append(_explain)


def _deal(state: State, starter: int, chance: Chance) -> None:
    for seat in state.seats_from(starter) * state.options.dealt_deeds:
        square = int(chance.draw(DEEDS, [str(deed) for deed in state.board.deeds if state.owner[deed] == BANK]))
        emit(state, Dealt(seat, square))
        pay(state, seat, BANK, state.board.squares[square].price, "purchase", square)
        emit(state, DeedMoved(square, BANK, seat))


def _explain(state: State, event: Event, usual: Why) -> Why:
    if state.round or not isinstance(event, Dealt | Paid | DeedMoved):
        return usual
    return f"{usual[0]}, which they were dealt" if isinstance(event, Paid) else "", 35
