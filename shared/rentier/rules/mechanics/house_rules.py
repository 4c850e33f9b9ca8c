"""The house rules that take only a few lines each (R44 to R46, R48, R49). `laps` has the sixth."""

from collections.abc import Iterable
from dataclasses import dataclass

from rentier.rules.chance import Chance
from rentier.rules.debt import pay
from rentier.rules.events import BANK, Bidder, Lot, Paid
from rentier.rules.flow import at_once
from rentier.rules.rulebook import Rulebook
from rentier.rules.state import State
from rentier.rules.steps import Step

_INTO_THE_POT = ("tax", "jail_fine", "fine", "card")


@dataclass(frozen=True, slots=True)
class _DoubleOnes(Step):
    """The prize is paid and has not won the game, so the throw takes its course."""

    seat: int


def install_parking_pot(book: Rulebook) -> None:
    usual = book.land

    def land(state: State, seat: int, square: int, chance: Chance) -> None:
        if state.board.squares[square].kind == "parking":
            pay(state, BANK, seat, state.pot, "pot", square)
        usual(state, seat, square, chance)

    book.land = land
    book.after(Paid, _keep_the_pot)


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


def install_no_rent_in_jail(book: Rulebook) -> None:
    usual = book.rent_is_due

    def rent_is_due(state: State, seat: int, square: int) -> bool:
        return usual(state, seat, square) and not state.players[state.owner[square]].jailed

    book.rent_is_due = rent_is_due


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


def install_no_auctions(book: Rulebook) -> None:
    book.open_auction = _never


def _never(state: State, lot: Lot, square: int, bidders: Iterable[Bidder], builder: int | None) -> bool:
    return False
