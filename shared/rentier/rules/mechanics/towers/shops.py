"""Getting tiles from the bank: at auction, on a supply square, and as an office (E5 to E7)."""

from collections.abc import Iterable
from dataclasses import dataclass

from rentier.rules.chance import Chance
from rentier.rules.commands import Buy, BuyOffice, Decline
from rentier.rules.debt import pay
from rentier.rules.edition import one
from rentier.rules.events import BANK, Bidder, GroupCompleted, Lot
from rentier.rules.evolve import emit
from rentier.rules.legal import can_give
from rentier.rules.mechanics.towers.tiles import move_tile
from rentier.rules.pieces import stock
from rentier.rules.refusals import Code, Refusal
from rentier.rules.rulebook import MechanicDecision, Rulebook
from rentier.rules.state import State
from rentier.rules.steps import Step
from rentier.rules.wealth import cash_refusal
from rentier.rules.wording import Menu, MenuItem, Names
from rentier.text.words import counted


@dataclass(frozen=True, slots=True)
class _Supply(Step):
    """The player on turn may buy a tile of the supply square that they stand on."""

    square: int


def install(book: Rulebook) -> None:
    usual = book.open_auction

    def open_auction(state: State, lot: Lot, square: int, bidders: Iterable[Bidder], builder: int | None) -> bool:
        step = state.edition.bid_step or 1
        return usual(state, lot, square, (Bidder(x.seat, step, x.most - x.most % step) for x in bidders), builder)

    book.open_auction = open_auction
    book.on_landing("supply", _offer_supply)
    book.steps[_Supply] = lambda state, step, chance: ("supply", state.turn)
    book.answer("supply", Buy, None, _answer_supply)
    book.answer("supply", Decline, None, _answer_supply)
    book.decisions["supply"] = MechanicDecision(
        "to buy from the supply or decline",
        _menu_of_the_supply,
        lambda state: Decline(),
        lambda state: state.board.squares[state.peek(_Supply).square].price,
    )
    book.allow_at_ease(BuyOffice, _office_refusal, _buy_office)
    book.apply[GroupCompleted] = _completed

    wording = book.wording
    wording.usage.append("buy-office, in your own turn, if offices are sold")
    wording.reasons["tile"] = "for a piece from the bank"
    wording.events[GroupCompleted] = "piece", _tell_completion
    wording.menus.append(_offer_office)


def award_offices(state: State) -> None:
    office = state.edition.office
    for seat in state.seats_from(state.turn) if office else ():
        player = state.players[seat]
        for group in player.groups:
            if group[0] not in player.completed:
                emit(state, GroupCompleted(seat, group[0]))
                if stock(state, office):
                    move_tile(state, office, BANK, seat)


def _completed(state: State, event: GroupCompleted) -> None:
    state.players[event.seat].completed += (event.square,)


def _offer_supply(state: State, seat: int, square: int, chance: Chance) -> None:
    printed = state.board.squares[square]
    if stock(state, printed.pieces[0]) and state.players[seat].cash >= printed.price:
        state.pending.append(_Supply(square))


def _answer_supply(state: State, seat: int, command: Buy | Decline, chance: Chance) -> None:
    square = state.take(_Supply).square
    if isinstance(command, Buy):
        pay(state, seat, BANK, state.board.squares[square].price, "tile", square)
        move_tile(state, state.board.squares[square].pieces[0], BANK, seat)


def _office_refusal(state: State, seat: int, command: BuyOffice) -> Refusal | None:
    office = state.board.pieces.get(state.edition.office)
    if office is None or not office.price:
        return Refusal(Code.UNKNOWN_COMMAND, "This edition sells no offices (P5).")
    if not stock(state, office.id):
        return Refusal(Code.BANK_SHORT, f"The bank has no {office.name} left (E7).")
    return cash_refusal(state, seat, office.price)


def _buy_office(state: State, seat: int, command: BuyOffice, chance: Chance) -> None:
    office = state.board.pieces[state.edition.office]
    pay(state, seat, BANK, office.price, "tile")
    move_tile(state, office.id, BANK, seat)


def _menu_of_the_supply(state: State, seat: int) -> Menu:
    printed = state.board.squares[state.peek(_Supply).square]
    piece = state.board.pieces[printed.pieces[0]]
    items = [
        MenuItem(Buy(), f"Buy {one(piece.name)}", "Buy", -printed.price, usual=True),
        MenuItem(Decline(), "Decline"),
    ]
    text = f"It fills {counted(piece.size, 'slot')}, and the bank has {stock(state, piece.id)} left."
    return Menu(f"Buy {one(piece.name)}?", text, items)


def _offer_office(state: State, seat: int, menu: Menu) -> Menu:
    if not can_give(state, seat, [BuyOffice]):
        return menu
    office = state.board.pieces[state.edition.office]
    detail = f"It fills {counted(office.size, 'slot')}."
    item = MenuItem(BuyOffice(), f"Buy {one(office.name)}", cash=-office.price, detail=detail, section="extra")
    return menu._replace(items=[*menu.items, item])


def _tell_completion(names: Names, event: GroupCompleted) -> str:
    return f"{names.who(event.seat)} completed the group of {names.place(event.square)}"
