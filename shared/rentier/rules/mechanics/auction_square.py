"""A square whose visitor picks a deed of the bank's to be auctioned (C11)."""

from rentier.rules.chance import Chance
from rentier.rules.commands import Choose
from rentier.rules.events import BANK, AuctionOpened, Event, Moved, Paid
from rentier.rules.mechanics.choosing import add_topic
from rentier.rules.rulebook import Rulebook
from rentier.rules.state import State
from rentier.rules.steps import Choice, Sale
from rentier.rules.wording import Menu, MenuItem, Why


def install(book: Rulebook) -> None:
    book.on_landing("auction", _ask)
    add_topic(book, "auction", _put_up, _menu)
    book.wording.rules.append("Whoever lands on an auction square picks a deed of the bank's to be auctioned.")
    book.wording.explanations.append(_explain)


def _ask(state: State, seat: int, square: int, chance: Chance) -> None:
    if unsold := tuple(deed for deed in state.board.deeds if state.owner[deed] == BANK):
        state.pending.append(Choice(seat, "auction", unsold, unsold[0]))


def _put_up(state: State, choice: Choice, square: int | None, chance: Chance) -> None:
    if square is not None:
        state.pending.append(Sale(square))


def _menu(state: State, choice: Choice) -> Menu:
    items = []
    for deed in choice.squares:
        printed = state.board.squares[deed]
        notes = [printed.group.replace("_", " "), f"price {state.edition.amount(printed.price)}"]
        items.append(MenuItem(Choose(deed), f"Auction {printed.name}", "auction", square=deed, notes=notes))
    return Menu("What goes to auction?", "Pick a deed of the bank's. Everybody may bid.", items)


def _explain(state: State, event: Event, usual: Why) -> Why:
    player = state.players[state.turn]
    has_just_landed = isinstance(state.last_event, Moved | Paid) and state.board.squares[player.at].kind == "auction"
    if isinstance(event, AuctionOpened) and event.lot == "deed" and has_just_landed:
        return f"{player.name} picked it on the auction square, and {usual[0]}", "C11"
    return usual
