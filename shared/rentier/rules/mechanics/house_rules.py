"""The house rules that take only a few lines each (R44 to R46, R48, R49). `laps` has the sixth."""

from dataclasses import dataclass

from rentier.rules.chance import Chance
from rentier.rules.commands import Decline
from rentier.rules.debt import pay
from rentier.rules.events import BANK, Event, Paid
from rentier.rules.flow import at_once
from rentier.rules.rulebook import Rulebook
from rentier.rules.state import State
from rentier.rules.steps import Step
from rentier.rules.wording import Menu, MenuItem, Why

_INTO_THE_POT = ("tax", "jail_fine", "fine", "card")


@dataclass(frozen=True, slots=True)
class _DoubleOnes(Step):
    """The prize is paid and has not won the game, so the player moves by their throw."""

    seat: int


def install_parking_pot(book: Rulebook) -> None:
    usual = book.land

    def land(state: State, seat: int, square: int, chance: Chance) -> None:
        if state.board.squares[square].kind == "parking":
            pay(state, BANK, seat, state.pot, "pot", square)
        usual(state, seat, square, chance)

    book.land = land
    book.after(Paid, _keep_the_pot)
    book.wording.rules.append("Taxes, fines and card payments go into a pot, which Free Parking wins.")
    book.wording.reasons["pot"] = "from the pot on {}"
    book.wording.explanations.append(_explain_payment)


def _keep_the_pot(state: State, paid: Paid) -> None:
    """The bank looks after it, so it needs no account of its own."""
    if paid.reason == "pot":
        state.pot -= paid.amount
    elif paid.payee == BANK and paid.reason in _INTO_THE_POT:
        state.pot += paid.amount


def install_double_go(book: Rulebook) -> None:
    usual = book.pass_go

    def pass_go(state: State, seat: int, laps: int) -> None:
        usual(state, seat, laps + (state.players[seat].at == 0))

    book.pass_go = pass_go
    book.wording.rules.append("Landing on Go pays the salary twice.")


def install_no_rent_in_jail(book: Rulebook) -> None:
    usual = book.rent_is_due

    def rent_is_due(state: State, seat: int, square: int) -> bool:
        return usual(state, seat, square) and not state.players[state.owner[square]].jailed

    book.rent_is_due = rent_is_due
    book.wording.rules.append("An owner in jail collects no rent.")


def install_snake_eyes(book: Rulebook) -> None:
    usual = book.follow_throw

    def follow_throw(state: State, seat: int, dice: tuple[int, ...], chance: Chance) -> None:
        if dice == (1, 1):
            pay(state, BANK, seat, state.options.snake_eyes, "snake_eyes")
            state.pending.append(_DoubleOnes(seat))
        else:
            usual(state, seat, dice, chance)

    book.follow_throw = follow_throw
    book.steps[_DoubleOnes] = at_once(lambda state, step, chance: usual(state, step.seat, (1, 1), chance))
    book.wording.rules.append(lambda edition, options: f"Double ones pay {edition.amount(options.snake_eyes)}.")
    book.wording.reasons["snake_eyes"] = "for double ones"
    book.wording.explanations.append(_explain_payment)


def _explain_payment(state: State, event: Event, usual: Why) -> Why:
    match event:
        case Paid(reason="pot", square=int(square)):
            return f"all that had collected in the pot, for landing on {state.board.squares[square].name}", 44
        case Paid(reason="snake_eyes"):
            return "the prize for double ones", 48
    return usual


def install_no_auctions(book: Rulebook) -> None:
    stop_auctions(book)
    book.wording.rules.append("A declined deed stays with the bank.")


def stop_auctions(book: Rulebook) -> None:
    book.open_auction = lambda state, lot, square, bidders, builder: False
    book.wording.menus.append(_relabel_decline)


def _relabel_decline(state: State, seat: int, menu: Menu) -> Menu:
    leave = MenuItem(Decline(), "Decline, and leave it with the bank", "Leave it")
    return menu._replace(items=[leave if state.waiting == "buy" and x.command == Decline() else x for x in menu.items])
