"""The rent waiver, which Free Parking gives (C11)."""

from dataclasses import replace

from rentier.rules.chance import Chance
from rentier.rules.commands import Decline, Play
from rentier.rules.events import BANK, PieceMoved, RentWaived
from rentier.rules.evolve import changes_no_position, emit
from rentier.rules.mechanics.districts.sites import piece_of
from rentier.rules.mechanics.held_pieces import add_held_pieces
from rentier.rules.mechanics.replying import add_occasion, owe_rent
from rentier.rules.rulebook import ReplyRuling, Rulebook
from rentier.rules.state import State
from rentier.rules.steps import Reply
from rentier.rules.wording import Menu, MenuItem, Names


def install(book: Rulebook) -> None:
    usual_charge, usual_exit, usual_forfeit = book.charge_rent, book.go_out, book.forfeit

    def charge_rent(state: State, seat: int, square: int, amount: int) -> None:
        if amount and state.city.waiver == seat:
            state.pending.append(Reply("waiver", seat, (seat,), square=square, amount=amount))
        else:
            usual_charge(state, seat, square, amount)

    def go_out(state: State, seat: int, creditor: int, resigned: bool) -> None:
        _give_back(state, seat)
        usual_exit(state, seat, creditor, resigned)

    def forfeit(state: State, seat: int) -> None:
        _give_back(state, seat)
        usual_forfeit(state, seat)

    book.charge_rent, book.go_out, book.forfeit = charge_rent, go_out, forfeit
    book.on_landing("parking", lambda state, seat, square, chance: _hand_to(state, seat))
    add_held_pieces(book, _moved)
    add_occasion(book, "waiver", ReplyRuling(_cards, _waive, owe_rent, _menu, plays_by_default=True))
    book.apply[RentWaived] = changes_no_position

    wording = book.wording
    wording.rules.append("Free Parking gives the waiver, which cancels one rent.")
    wording.tags.append(lambda state, seat: "rent waiver" if state.city.waiver == seat else "")
    wording.events[RentWaived] = "rent", _tell


def _hand_to(state: State, taker: int) -> None:
    if (waiver := piece_of(state, "waiver")) and state.city.waiver != taker:
        emit(state, PieceMoved(waiver.id, state.city.waiver, taker))


def _give_back(state: State, seat: int) -> None:
    if state.city.waiver == seat:
        _hand_to(state, BANK)


def _moved(state: State, event: PieceMoved) -> None:
    state.city = replace(state.city, waiver=event.taker)


def _cards(state: State, reply: Reply, seat: int) -> list[str]:
    return [piece.id for piece in state.edition.pieces if piece.kind == "waiver"]


def _waive(state: State, seat: int, card: str, chance: Chance) -> None:
    rent = state.take(Reply)
    emit(state, RentWaived(seat, rent.amount, rent.square or 0))
    _hand_to(state, BANK)


def _menu(state: State, rent: Reply, card: str) -> Menu:
    square = rent.square or 0
    owed = f"{state.players[state.owner[square]].name} {state.edition.amount(rent.amount)}"
    items = [
        MenuItem(Play(card), "Use the waiver", usual=True),
        MenuItem(Decline(), "Keep it, and pay", cash=-rent.amount),
    ]
    return Menu("Use your waiver?", f"You owe {owed} for {state.board.squares[square].name}.", items)


def _tell(names: Names, event: RentWaived) -> str:
    return f"{names.who(event.seat)} waived {names.amount(event.amount)} in rent for {names.place(event.square)}"
