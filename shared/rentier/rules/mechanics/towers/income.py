"""Salary and rent that grow with the tower (E3)."""

from rentier.rules.events import Event, Paid
from rentier.rules.mechanics.towers.tiles import value
from rentier.rules.rulebook import Rulebook
from rentier.rules.state import State
from rentier.rules.wording import Why


def install(book: Rulebook) -> None:
    book.salary = lambda state, seat: max(value(state, seat), state.options.salary)
    book.rent = lambda state, square, throw: value(state, state.owner[square])
    book.wording.rules.append(
        lambda edition, _: (
            f"A {edition.tower_name} is worth {edition.amount(edition.slot_value)} for each slot that is filled. "
            "That sum is its owner's salary, and the rent of each of their streets."
        )
    )
    book.wording.explanations.append(_explain)


def _explain(state: State, event: Event, usual: Why) -> Why:
    tower = state.edition.tower_name
    match event:
        case Paid(payee=seat, reason="salary", square=None):
            is_least = value(state, seat) < state.options.salary
            return f"{usual[0]}, which is {'at its least' if is_least else f'the value of their {tower}'}", "E3"
        case Paid(reason="rent", square=int(square)) if usual[1] == "P3":
            owner = state.players[state.owner[square]].name
            return f"the rent of {state.board.squares[square].name}, which is the value of the {tower} of {owner}", "E3"
    return usual
