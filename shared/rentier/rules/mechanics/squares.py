"""Three kinds of square that any board may have: a tax by percentage, a salary, and a move onwards (R60 to R62)."""

from rentier.rules.chance import Chance
from rentier.rules.debt import owe, pay
from rentier.rules.events import BANK, Event, Moved, Paid
from rentier.rules.movement import distance, move
from rentier.rules.rulebook import Rulebook
from rentier.rules.state import State
from rentier.rules.wealth import worth
from rentier.rules.wording import UNEXPLAINED, Why


def install_percent_tax(book: Rulebook) -> None:
    book.on_landing("percent_tax", _levy)
    book.wording.rules.append("Some taxes are a percentage of a player's cash or worth.")
    book.wording.explanations.append(_explain_tax)


def _levy(state: State, seat: int, square: int, chance: Chance) -> None:
    printed = state.board.squares[square]
    share = _taxed(state, seat, square) * printed.percent // 100
    owe(state, seat, BANK, min(share, printed.tax or share), "tax", square)


def _taxed(state: State, seat: int, square: int) -> int:
    return worth(state, seat) if state.board.squares[square].of == "worth" else state.players[seat].cash


def _explain_tax(state: State, event: Event, usual: Why) -> Why:
    match event:
        case Paid(seat, _, amount, "tax", int(square)) if state.board.squares[square].kind == "percent_tax":
            printed, taxed = state.board.squares[square], state.edition.amount(_taxed(state, seat, square))
            share = f"{printed.percent}% of their {printed.of or 'cash'} of {taxed}, rounded down"
            return f"the most that {printed.name} takes, in place of {share}" if amount == printed.tax else share, 60
    return usual


def install_salary(book: Rulebook) -> None:
    usual = book.travel

    def travel(state: State, seat: int, steps: int) -> int:
        start, size = state.players[seat].at, state.board.size
        end = usual(state, seat, steps)
        for square, printed in enumerate(state.board.squares):
            if printed.kind == "salary" and steps > 0:
                times = (start + steps - square) // size - (start - square) // size
                pay(state, BANK, seat, times * (printed.salary or state.rules.salary(state, seat)), "salary", square)
        return end

    book.travel = travel
    book.wording.rules.append("Go is not the only square that pays a salary.")
    book.wording.explanations.append(_explain_salary)


def _explain_salary(state: State, event: Event, usual: Why) -> Why:
    match event:
        case Paid(reason="salary", square=int(square)):
            return f"the salary for reaching or passing {state.board.squares[square].name}", 61
    return usual


def install_advance(book: Rulebook) -> None:
    book.on_landing("advance", _move_on)
    book.wording.rules.append("Some squares send a token on to another.")
    book.wording.explanations.append(_explain_move)


def _move_on(state: State, seat: int, square: int, chance: Chance) -> None:
    move(state, seat, distance(state, seat, state.board.squares[square].to), chance)


def _explain_move(state: State, event: Event, usual: Why) -> Why:
    if isinstance(event, Moved) and usual == UNEXPLAINED:
        printed = state.board.squares[state.players[event.seat].at]
        return (f"{printed.name} sends its visitors there", 62) if printed.kind == "advance" else usual
    return usual
