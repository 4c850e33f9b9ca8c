"""Applies events to a state. There are no rules here."""

from collections.abc import Callable
from typing import Any

from rentier.rules import events as ev
from rentier.rules.bidding import Bidding
from rentier.rules.commands import Answer
from rentier.rules.events import BANK, Event
from rentier.rules.state import State


def evolve(state: State, event: Event) -> None:
    state.rules.apply[type(event)](state, event)


def emit(state: State, event: Event) -> None:
    """Applies an event that a rule has just produced, and adds it to the command's answer."""
    state.rules.apply[type(event)](state, event)
    state.fresh.append(event)


def _turn_began(state: State, event: ev.TurnBegan) -> None:
    if not state.round:
        state.starter = event.seat
    state.turn = event.seat
    state.round = event.round
    state.turns += 1
    state.throw = ()
    state.doubles = state.draws = 0
    state.stage = "roll"
    if state.offers_made:
        for player in state.players:
            player.offers_made = 0


def _moved(state: State, event: ev.Moved) -> None:
    state.players[event.seat].at = event.square


def _paid(state: State, event: ev.Paid) -> None:
    if event.payer != BANK:
        state.players[event.payer].cash -= event.amount
    if event.payee != BANK:
        state.players[event.payee].cash += event.amount


def _card_drawn(state: State, event: ev.CardDrawn) -> None:
    state.draws += 1
    deck = state.board.cards[event.card].deck
    if unseen := state.unseen[deck]:
        state.unseen[deck] = tuple([card for card in unseen if card != event.card])
        state.bottom[deck] += (event.card,)
    else:
        state.bottom[deck] = (*state.bottom[deck][1:], event.card)


def _card_moved(state: State, event: ev.CardMoved) -> None:
    printed = state.board.cards[event.card]
    deck = printed.deck
    if event.giver == BANK:
        state.bottom[deck] = tuple(card for card in state.bottom[deck] if card != event.card)
    else:
        giver = state.players[event.giver]
        giver.cards = tuple(card for card in giver.cards if card != event.card)
        giver.kept = tuple(card for card in giver.kept if card != event.card)
    if event.taker == BANK:
        state.bottom[deck] += (event.card,)
    elif printed.effect == "jail_card":
        state.players[event.taker].cards += (event.card,)
    else:
        state.players[event.taker].kept += (event.card,)


def _jailed(state: State, event: ev.Jailed) -> None:
    player = state.players[event.seat]
    player.at, player.jailed = state.board.jail, True


def _stayed_in_jail(state: State, event: ev.StayedInJail) -> None:
    state.players[event.seat].jail_throws += 1


def _freed(state: State, event: ev.Freed) -> None:
    player = state.players[event.seat]
    player.jailed, player.jail_throws = False, 0


def _deed_moved(state: State, event: ev.DeedMoved) -> None:
    owner, groups = state.owner, state.board.colour_groups
    owner[event.square] = event.taker
    if event.taker == BANK:
        state.mortgaged[event.square] = False
    for seat in (event.giver, event.taker):
        if seat != BANK:
            player = state.players[seat]
            player.deeds = tuple([deed for deed in state.board.deeds if owner[deed] == seat])
            player.groups = tuple([group for group in groups if all(owner[street] == seat for street in group)])


def _mortgaged(state: State, event: ev.Mortgaged) -> None:
    state.mortgaged[event.square] = True


def _redeemed(state: State, event: ev.Redeemed) -> None:
    state.mortgaged[event.square] = False


def _buildings_moved(state: State, event: ev.BuildingsMoved) -> None:
    state.level[event.square] += event.houses + event.hotels * (state.options.houses_per_hotel + 1)
    state.houses -= event.houses
    state.hotels -= event.hotels


def _auction_opened(state: State, event: ev.AuctionOpened) -> None:
    state.auction = Bidding(event)
    state.auctions_opened = event.number


def _answered(state: State, event: ev.BidPlaced | ev.Passed) -> None:
    if state.auction is None:
        raise ValueError(f"{event} belongs to no auction")
    state.auction.take(Answer(event.seat, event.amount if isinstance(event, ev.BidPlaced) else None))


def _auction_closed(state: State, event: ev.AuctionClosed) -> None:
    if state.auction and state.auction.terms.lot == "deed":
        state.sales += ((state.auction.terms.square, event.price),)
    state.auction = None


def _offer_made(state: State, event: ev.OfferMade) -> None:
    state.offer = event
    state.offers_made = event.number
    state.players[event.maker].offers_made += 1


def _offer_answered(state: State, event: ev.OfferAccepted | ev.OfferRejected) -> None:
    state.offer = None


def _resignation_noted(state: State, event: ev.ResignationNoted) -> None:
    state.players[event.seat].resigning = True


def _went_bankrupt(state: State, event: ev.WentBankrupt) -> None:
    player = state.players[event.seat]
    player.out, player.resigning = True, False
    state.gone += (event.seat,)


def _game_ended(state: State, event: ev.GameEnded) -> None:
    state.outcome = event


def changes_no_position(state: State, event: Event) -> None:
    pass


# Events that only a mechanic gives rise to are applied by that mechanic.
APPLY: dict[type[Event], Callable[[State, Any], None]] = {
    ev.TurnBegan: _turn_began,
    ev.Thrown: changes_no_position,
    ev.Moved: _moved,
    ev.Paid: _paid,
    ev.FellShort: changes_no_position,
    ev.DebtSetOff: changes_no_position,
    ev.CardDrawn: _card_drawn,
    ev.CardMoved: _card_moved,
    ev.Jailed: _jailed,
    ev.StayedInJail: _stayed_in_jail,
    ev.Freed: _freed,
    ev.Declined: changes_no_position,
    ev.DeedMoved: _deed_moved,
    ev.Mortgaged: _mortgaged,
    ev.Redeemed: _redeemed,
    ev.BuildingsMoved: _buildings_moved,
    ev.AuctionOpened: _auction_opened,
    ev.BidPlaced: _answered,
    ev.Passed: _answered,
    ev.AuctionClosed: _auction_closed,
    ev.OfferMade: _offer_made,
    ev.OfferAccepted: _offer_answered,
    ev.OfferRejected: _offer_answered,
    ev.ResignationNoted: _resignation_noted,
    ev.WentBankrupt: _went_bankrupt,
    ev.GameEnded: _game_ended,
}
