"""Offers, counter-offers and what an acceptance moves (R25 to R28)."""

from dataclasses import replace

from rentier.rules.chance import Chance
from rentier.rules.commands import Accept, Bundle, Offer, Reject
from rentier.rules.debt import pay
from rentier.rules.events import BANK, CardMoved, DebtSetOff, DeedMoved, OfferAccepted, OfferMade, OfferRejected
from rentier.rules.evolve import emit
from rentier.rules.mortgage import offer_redemption
from rentier.rules.refusals import Code, Refusal
from rentier.rules.state import State
from rentier.rules.steps import Debt
from rentier.rules.wealth import cash_refusal, deed_refusal, group_is_built

OFFERS_PER_TURN = 3


def partner_refusal(state: State, seat: int, partner: int) -> Refusal | None:
    """Why no offer at all may go from `seat` to `partner` now."""
    if not 0 <= partner < len(state.players) or partner == seat or state.players[partner].out:
        return Refusal(Code.WRONG_PARTNER, "An offer goes to another player who is still in (R25).")
    if state.offer and partner != state.offer.maker:
        return Refusal(Code.WRONG_PARTNER, "A counter-offer goes to the player who made the offer (R26).")
    if state.players[seat].resigning or state.players[partner].resigning:
        return Refusal(Code.RESIGNING, "No offer may be made by or to a player who has resigned (R32).")
    if state.players[seat].offers_made >= OFFERS_PER_TURN:
        return Refusal(Code.TOO_MANY_OFFERS, f"You have made your {OFFERS_PER_TURN} offers of this turn (R26).")
    return None


def offer_refusal(state: State, seat: int, offer: Offer) -> Refusal | None:
    if refusal := partner_refusal(state, seat, offer.to):
        return refusal
    give, get = offer.give, offer.get
    if not (give.deeds or give.cards or get.deeds or get.cards):
        return Refusal(Code.NOTHING_TRADED, "At least one deed or jail card must change hands (R25).")
    if give.cash and get.cash:
        return Refusal(Code.CASH_BOTH_WAYS, "Cash may go only one way (R25).")
    return (
        _holding_refusal(state, seat, give)
        or _holding_refusal(state, offer.to, get)
        or _funds_refusal(state, seat, offer.to, give, get)
        or _funds_refusal(state, offer.to, seat, get, give)
    )


def is_tradable(state: State, deed: int) -> bool:
    return not group_is_built(state, deed)


def _holding_refusal(state: State, seat: int, bundle: Bundle) -> Refusal | None:
    for deed in bundle.deeds:
        if refusal := deed_refusal(state, seat, deed):
            return refusal
        if not state.rules.is_tradable(state, deed):
            return Refusal(Code.HAS_BUILDINGS, f"The group of {state.board.squares[deed].name} has buildings (R25).")
    if bundle.cards > len(state.players[seat].cards):
        return Refusal(Code.NO_JAIL_CARD, f"{state.players[seat].name} holds too few jail cards (R25).")
    return None


def _funds_refusal(state: State, seat: int, partner: int, gives: Bundle, gets: Bundle) -> Refusal | None:
    outlay = gives.cash - _set_off(state, seat, partner, gives.cash) + state.rules.interest_on(state, gets.deeds)
    relief = _set_off(state, partner, seat, gets.cash)
    net = outlay - (gets.cash - relief)
    if refusal := cash_refusal(state, seat, net):
        return refusal
    debt = state.top(Debt)
    if debt and debt.debtor == seat:
        after = state.players[seat].cash - net + state.rules.credit(state, seat, deeds_after(state, seat, gives, gets))
        if after < debt.amount - relief:
            name = state.players[seat].name
            return Refusal(Code.DEBT_NOT_COVERED, f"After that trade {name} could not pay the debt (R28).")
    return None


def deeds_after(state: State, seat: int, gives: Bundle, gets: Bundle) -> list[int]:
    return [deed for deed in (*state.players[seat].deeds, *gets.deeds) if deed not in gives.deeds]


def _set_off(state: State, payer: int, payee: int, cash: int) -> int:
    debt = state.top(Debt)
    return min(cash, debt.amount) if debt and (debt.creditor, debt.debtor) == (payer, payee) else 0


def offer(state: State, seat: int, command: Offer, chance: Chance) -> None:
    emit(state, OfferMade(state.offers_made + 1, seat, command.to, command.give, command.get))


def accept_refusal(state: State, seat: int, command: Accept) -> Refusal | None:
    number = _standing(state).number
    if command.offer not in (None, number):
        return Refusal(Code.STALE_OFFER, f"The standing offer is number {number}, not {command.offer} (R26).")
    return None


def accept(state: State, seat: int, command: Accept, chance: Chance) -> None:
    deal = _standing(state)
    emit(state, OfferAccepted(seat, deal.number))
    _hand_over(state, deal.maker, deal.taker, deal.give)
    _hand_over(state, deal.taker, deal.maker, deal.get)
    # The maker chooses first, so their step goes on the stack last.
    for receiver, received in ((deal.taker, deal.give), (deal.maker, deal.get)):
        pay(state, receiver, BANK, state.rules.interest_on(state, received.deeds), "interest")
        offer_redemption(state, receiver, received.deeds)


def _hand_over(state: State, giver: int, taker: int, bundle: Bundle) -> None:
    if relief := _set_off(state, giver, taker, bundle.cash):
        debt = state.take(Debt)
        state.pending.append(replace(debt, amount=debt.amount - relief))
        emit(state, DebtSetOff(taker, giver, relief))
    pay(state, giver, taker, bundle.cash - relief, "trade")
    for deed in bundle.deeds:
        emit(state, DeedMoved(deed, giver, taker))
    for card in state.players[giver].cards[: bundle.cards]:
        emit(state, CardMoved(card, giver, taker))


def reject(state: State, seat: int, command: Reject, chance: Chance) -> None:
    emit(state, OfferRejected(seat, _standing(state).number))


def _standing(state: State) -> OfferMade:
    if state.offer is None:
        raise RuntimeError("No offer stands")
    return state.offer
