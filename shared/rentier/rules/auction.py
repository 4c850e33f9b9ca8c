"""Opening an auction, and what follows from its close (R7, R10, R24). `bidding` has what lies between."""

from collections.abc import Iterable

from rentier.rules import buildings
from rentier.rules.bidding import Bidding
from rentier.rules.chance import Chance
from rentier.rules.commands import Answer, Bid, CloseAuction, Pass
from rentier.rules.debt import owe, pay
from rentier.rules.events import BANK, AuctionClosed, AuctionOpened, Bidder, BidPlaced, DeedMoved, Lot, Passed
from rentier.rules.evolve import emit
from rentier.rules.refusals import Refusal
from rentier.rules.state import State
from rentier.rules.steps import Delivery, Placement, Sale
from rentier.rules.wealth import means


def open_auction(state: State, lot: Lot, square: int, bidders: Iterable[Bidder], builder: int | None) -> bool:
    """Opens it, unless nobody could answer. Says whether it did."""
    sealed = state.options.auction == "sealed"
    terms = AuctionOpened(
        state.auctions_opened + 1, lot, square, sealed, tuple(bidders), builder, state.edition.bid_step
    )
    if not Bidding(terms).awaited():
        return False
    emit(state, terms)
    return True


def auction_deed(state: State, sale: Sale, chance: Chance) -> None:
    bidders = (Bidder(seat, 1, means(state, seat)) for seat in state.seats_from(state.turn))
    state.rules.open_auction(state, "deed", sale.square, bidders, None)


def deliver(state: State, delivery: Delivery, chance: Chance) -> None:
    if not state.players[delivery.seat].out:
        emit(state, DeedMoved(delivery.square, BANK, delivery.seat))


def running(state: State) -> Bidding:
    if state.auction is None:
        raise RuntimeError("No auction is running")
    return state.auction


def as_answer(seat: int, command: Bid | Pass) -> Answer:
    return Answer(seat, command.amount if isinstance(command, Bid) else None)


def answer_refusal(state: State, seat: int, command: Bid | Pass) -> Refusal | None:
    return running(state).refusal(as_answer(seat, command))


def answer(state: State, seat: int, command: Bid | Pass, chance: Chance) -> None:
    _enter(state, as_answer(seat, command))
    if not running(state).awaited():
        _settle(state)


def close_refusal(state: State, seat: int, command: CloseAuction) -> Refusal | None:
    return running(state).refusal_of_all(command.answers)


def close(state: State, seat: int, command: CloseAuction, chance: Chance) -> None:
    for taken in command.answers:
        _enter(state, taken)
    _settle(state)


def _enter(state: State, taken: Answer) -> None:
    emit(state, Passed(taken.seat) if taken.amount is None else BidPlaced(taken.seat, taken.amount))


def _settle(state: State) -> None:
    bidding = running(state)
    terms = bidding.terms
    winner, price = bidding.result()
    emit(state, AuctionClosed(terms.number, winner, price))
    if winner == BANK:
        return
    if terms.lot == "deed":
        state.pending.append(Delivery(winner, terms.square))
        owe(state, winner, BANK, price, "auction", terms.square)
    elif winner == terms.builder:
        pay(state, winner, BANK, price, "building", terms.square)
        buildings.erect(state, winner, terms.square)
    else:
        pay(state, winner, BANK, price, "building")
        state.pending.append(Placement(winner, terms.lot, bidding.bids[winner], price))
