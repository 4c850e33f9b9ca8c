"""Squares from which a player may pay to move: to any square, or from an airport to any street (E8, P6)."""

from rentier.rules.chance import Chance
from rentier.rules.commands import Decline
from rentier.rules.debt import pay
from rentier.rules.events import BANK, Event, Moved, Paid
from rentier.rules.mechanics.choosing import add_topic, go_there, menu_of_moves, shortened
from rentier.rules.rulebook import Rulebook
from rentier.rules.state import State
from rentier.rules.steps import Choice
from rentier.rules.wording import Menu, MenuItem, Why


def install_travel(book: Rulebook) -> None:
    book.on_landing("travel", _offer)
    book.wording.rules.append("From some squares a player may pay to move to any other.")
    _add_fares(book)


def install_airport(book: Rulebook) -> None:
    book.on_landing("airport", _offer)
    book.wording.rules.append("From an airport a player may pay to move to any street.")
    _add_fares(book)


def _add_fares(book: Rulebook) -> None:
    add_topic(book, "travel", _pay_and_go, _menu)
    book.wording.reasons["fare"] = "to travel from {}"
    book.wording.explanations.append(_explain)


def _offer(state: State, seat: int, square: int, chance: Chance) -> None:
    squares = state.board.squares
    anywhere = squares[square].kind == "travel"
    ends = tuple(end for end, printed in enumerate(squares) if end != square and (anywhere or printed.kind == "street"))
    if ends and state.players[seat].cash >= squares[square].price:
        state.pending.append(Choice(seat, "travel", ends, None, may_decline=True))


def _pay_and_go(state: State, choice: Choice, square: int | None, chance: Chance) -> None:
    if square is not None:
        here = state.players[choice.seat].at
        pay(state, choice.seat, BANK, state.board.squares[here].price, "fare", here)
        go_there(state, choice, square, chance)


def _menu(state: State, choice: Choice) -> Menu:
    fare = state.board.squares[state.players[choice.seat].at].price
    text = f"For {state.edition.amount(fare)} you may go forwards to a square of your choice."
    menu = shortened(state, choice, menu_of_moves("Travel on?", text, state, choice))
    return menu._replace(items=[*(item._replace(cash=-fare) for item in menu.items), MenuItem(Decline(), "Stay here")])


def _explain(state: State, event: Event, usual: Why) -> Why:
    paid = state.last_event if isinstance(event, Moved) else event
    if not (isinstance(paid, Paid) and paid.reason == "fare"):
        return usual
    printed = state.board.squares[paid.square or 0]
    why = f"the fare from {printed.name}" if paid is event else "the square that they paid to travel to"
    return why, "E8" if printed.kind == "travel" else "P6"
