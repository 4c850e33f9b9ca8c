"""Who has been round the board, and the house rule that the others may not buy (R47)."""

from collections.abc import Iterable

from rentier.rules.events import Bidder, Event, Lapped, Lot
from rentier.rules.evolve import emit
from rentier.rules.rulebook import Rulebook
from rentier.rules.state import State
from rentier.rules.wording import Why
from rentier.text.words import listed


def install(book: Rulebook) -> None:
    usual = book.pass_go

    def pass_go(state: State, seat: int, laps: int) -> None:
        usual(state, seat, laps)
        if not state.players[seat].lapped:
            emit(state, Lapped(seat))

    book.pass_go = pass_go
    book.apply[Lapped] = _lapped
    book.wording.events[Lapped] = "move", lambda names, event: f"{names.who(event.seat)} finished their first lap"
    book.wording.explanations.append(_explain)
    book.wording.tags.append(_tag)


def _lapped(state: State, event: Lapped) -> None:
    state.players[event.seat].lapped = True


def _explain(state: State, event: Event, usual: Why) -> Why:
    if not isinstance(event, Lapped):
        return usual
    gains = ["throw the speed die"] * state.options.speed_die + ["may buy and bid"] * state.options.lap_before_buying
    return f"from now on they {listed(gains)}", 42 if state.options.speed_die else 47


def _tag(state: State, seat: int) -> str:
    return "" if state.players[seat].lapped or state.players[seat].out or state.outcome else "first lap"


def install_wait_to_buy(book: Rulebook) -> None:
    usual_landing, usual_auction = book.land_on_unowned, book.open_auction

    def land_on_unowned(state: State, seat: int, square: int) -> None:
        if state.players[seat].lapped:
            usual_landing(state, seat, square)

    def open_auction(state: State, lot: Lot, square: int, bidders: Iterable[Bidder], builder: int | None) -> bool:
        ready = [bidder for bidder in bidders if state.players[bidder.seat].lapped or bidder.seat == builder]
        return any(bidder.seat != builder for bidder in ready) and usual_auction(state, lot, square, ready, builder)

    book.land_on_unowned, book.open_auction = land_on_unowned, open_auction
    book.wording.rules.append("Nobody buys or bids before their first lap.")
