"""The reason for each event, and the ruling behind it."""

from typing import NamedTuple

from rentier.reports.explain.estates import ruling_on_going_out, why_inherited, why_not_auctioned, why_ranked
from rentier.reports.explain.moves import MoveExplainer
from rentier.reports.explain.payments import spelled_pieces, why_owed
from rentier.reports.story.money import least_sum
from rentier.rules import events as ev
from rentier.rules.commands import Bankrupt
from rentier.rules.edition import one
from rentier.rules.evolve import evolve
from rentier.rules.narrator import Narrator
from rentier.rules.state import State
from rentier.rules.wealth import means
from rentier.rules.wording import UNEXPLAINED, Why

# Events that speak for themselves.
_RULINGS: dict[type[ev.Event], int] = {
    ev.Mortgaged: 22,
    ev.Redeemed: 22,
    ev.OfferMade: 25,
    ev.OfferAccepted: 25,
    ev.OfferRejected: 25,
    ev.DebtSetOff: 28,
    ev.ResignationNoted: 32,
    ev.WentBankrupt: 32,  # by resigning
}
# What can come between playing a kept card and the last of its effects.
_WITHIN_A_PLAY = (ev.DeedMoved, ev.TimeCalled, ev.ResignationNoted)
_USUAL_HOUSES_PER_HOTEL = 4


class Explanation(NamedTuple):
    """As text it is the whole clause. `why` is empty for an event that needs no reason."""

    what: str
    why: str
    ruling: str

    def __str__(self) -> str:
        return f"{self.what}{': ' * bool(self.why)}{self.why} ({self.ruling})"


class Explainer:
    """Give `of` every event in order, with its record's number, and only from records that keep the rules."""

    def __init__(self, start: State) -> None:
        self._state = state = start.copy()
        self._narrator = Narrator([player.name for player in state.players], state.edition)
        self._who, self._sum = self._narrator.who, state.edition.amount
        self._moves = MoveExplainer(state)
        self._previous: ev.Event | None = None
        self._trading = False  # whether the record in hand accepts an offer
        self._played = ""  # the effect of a card that has just been given back
        self._seq = 0
        # By the time that a debt or a claim is paid, the board may have changed.
        self._debts: dict[tuple[int, int, str], tuple[int, Why]] = {}
        self._claims: list[tuple[ev.ClaimArose, str]] = []

    def of(self, seq: int, event: ev.Event) -> Explanation:
        state, pot = self._state, self._state.pot
        self._trading = isinstance(event, ev.OfferAccepted) or (self._trading and seq == self._seq)
        why, ruling = self._of_money(event) or self._revised(event, self._moves.of(event) or self._of_property(event))
        evolve(state, event)
        if isinstance(event, ev.TurnBegan):
            state.fresh = []
        state.fresh.append(event)
        self._previous, self._seq = event, seq
        if isinstance(event, ev.CardMoved) and event.taker == ev.BANK:
            self._played = state.board.cards[event.card].effect
        elif not isinstance(event, _WITHIN_A_PLAY):
            self._played = ""
        if isinstance(event, ev.GameEnded) and isinstance(ruling, str):
            worths = event.worth[: len(event.worth) - len(state.gone)]
            why += ", and a tie goes to more cash, then to the later seat" * (len(set(worths)) < len(worths))
        label = ruling if isinstance(ruling, str) else f"R{ruling}"
        if not isinstance(event, ev.Paid):
            return Explanation(self._narrator.tell(event), why, label)
        why += f", which brings the pot to {self._sum(state.pot)}" * (state.pot > pot)
        paid = f"{self._who(event.payer)} paid {self._who(event.payee)} {self._sum(event.amount)}"
        return Explanation(paid, why, label)

    def _revised(self, event: ev.Event, why: Why) -> Why:
        """The classic reason, as the game's mechanics change it."""
        for explain in self._state.rules.wording.explanations:
            why = explain(self._state, event, why)
        if why == UNEXPLAINED:
            raise ValueError(f"Nothing explains {event}")
        return why

    def _of_money(self, event: ev.Event) -> Why | None:
        state = self._state
        match event:
            case ev.FellShort(debtor, creditor, amount, reason, square):
                owed = self._why_owed(ev.Paid(debtor, creditor, amount, reason, square))
                short = f"it is {owed[0]}, and {self._who(debtor)} has {self._sum(state.players[debtor].cash)}"
                if Bankrupt not in state.rules.rulings:  # the debt is settled at once, in some other way
                    return self._revised(event, (short, 29))
                self._debts[debtor, creditor, reason] = amount, owed
                if "no_deals" in state.edition.mechanics:
                    return f"{short} and no way to raise more", 51
                return f"{short} and can raise {self._sum(means(state, debtor))} in all", 29
            case ev.Paid(payer, payee, _, "bankruptcy"):
                why, _ = self._why_owed(event)
                return why, ruling_on_going_out(state, payee, in_debt=self._is_in_debt(payer))
            case ev.Paid(payer, payee, _, reason):
                debt = self._debts.pop((payer, payee, reason), None)
                return debt[1] if debt else self._why_owed(event)
            case ev.DebtSetOff(debtor, creditor, amount):
                for key in [key for key in self._debts if key[:2] == (debtor, creditor)]:
                    left, (why, ruling) = self._debts.pop(key)
                    if left > amount:
                        less = f"{why}, less {self._sum(amount)} set off in a trade"
                        self._debts[key] = left - amount, (less, ruling)
            case ev.WentBankrupt(seat):
                self._debts = {key: why for key, why in self._debts.items() if seat not in key[:2]}
                self._claims = [each for each in self._claims if seat not in (each[0].owner, each[0].debtor)]
            case ev.ClaimArose(owner, debtor, amount, square):
                why, _ = why_owed(ev.Paid(debtor, owner, amount, "rent", square), self._moves, self._previous)
                self._claims.append((event, why))
                condition, ruling = self._revised(event, UNEXPLAINED)
                return f"it is {why}, and {condition}", ruling
            case ev.ClaimLapsed(owner, debtor, amount, square):
                self._take_claim(ev.ClaimArose(owner, debtor, amount, square))
        return None

    def _why_owed(self, paid: ev.Paid) -> Why:
        claim = ev.ClaimArose(paid.payee, paid.payer, paid.amount, paid.square or 0)
        if paid.reason == "rent" and (claimed := self._take_claim(claim)):
            return f"{claimed}, as it stood at the landing", 39
        return self._revised(paid, why_owed(paid, self._moves, self._previous))

    def _take_claim(self, claim: ev.ClaimArose) -> str:
        at = next((at for at, (each, _) in enumerate(self._claims) if each == claim), None)
        return "" if at is None else self._claims.pop(at)[1]

    def _is_in_debt(self, seat: int) -> bool:
        return any(key[0] == seat for key in self._debts)

    def _of_property(self, event: ev.Event) -> Why:
        bidding = self._state.auction
        match event:
            case ev.Declined():
                return why_not_auctioned(self._state) or ("a deed that is not bought is auctioned", 6)
            case ev.AuctionOpened(lot=lot):
                limits = ", ".join(f"{self._who(each.seat)} {self._sum(each.most)}" for each in event.bidders)
                return f"the most that each may bid is {limits}", 7 if lot == "deed" else 23
            case ev.BidPlaced() | ev.Passed() if bidding:
                return "", 9 if bidding.terms.sealed else 8
            case ev.AuctionClosed(_, winner, price) if bidding:
                return self._of_a_sale(winner, price, bidding.bids, bidding.terms.sealed, bidding.step)
            case ev.BuildingsMoved(houses=houses, hotels=hotels):
                return self._of_building(houses, hotels)
            case ev.CardMoved():
                return self._of_a_held_card(event)
            case ev.DeedMoved():
                return self._of_a_deed(event)
            case ev.WentBankrupt(_, creditor, False):
                ruling = ruling_on_going_out(self._state, creditor, in_debt=True)
                return "the debt was more than they could raise", ruling
            case ev.GameEnded(reason):
                return why_ranked(self._state, reason)
        return ("", _RULINGS[type(event)]) if type(event) in _RULINGS else UNEXPLAINED

    def _of_building(self, houses: int, hotels: int) -> Why:
        hotel, per_hotel = one(self._state.edition.piece_name("hotel")), self._state.options.houses_per_hotel
        if self._played == "free_house" and houses > 0:
            return "the card that they played pays for it", 58
        if hotels and per_hotel != _USUAL_HOUSES_PER_HOTEL:
            return f"{hotel} comes after {spelled_pieces(self._state, per_hotel, 'house')}", 36
        return "", 20 if hotels > 0 or (houses > 0 and not hotels) else 21

    def _of_a_held_card(self, event: ev.CardMoved) -> Why:
        if ev.BANK in (event.giver, event.taker):
            return "it is kept until it is used" if event.giver == ev.BANK else "it goes under its deck", 14
        if self._trading:
            return "by the accepted offer", 25
        return "the creditor takes the estate", ruling_on_going_out(self._state, event.taker, in_debt=True)

    def _of_a_deed(self, event: ev.DeedMoved) -> Why:
        state, card = self._state, self._moves.card
        if event.giver == ev.BANK:
            paid = self._previous.reason if isinstance(self._previous, ev.Paid) else ""
            if paid == "purchase":
                return "", 6
            is_a_gift = paid != "auction" and card and card.effect == "free_square"
            return ("the card gives it for nothing", 54) if is_a_gift else ("", 10)
        if event.taker != ev.BANK and (self._trading or self._played == "forced_swap"):
            return ("by the accepted offer", 25) if self._trading else ("a card forced the swap", 58)
        return why_inherited(state, event.giver, event.taker, in_debt=self._is_in_debt(event.giver))

    def _of_a_sale(self, winner: int, price: int, bids: dict[int, int], sealed: bool, step: int) -> Why:
        if winner == ev.BANK:
            return "the lot stays with the bank", 7
        if not sealed:
            return "nobody was left to beat that bid", 8
        top, beaten = bids[winner], max((bid for seat, bid in bids.items() if seat != winner), default=0)
        best, more = self._sum(top), least_sum(self._state.edition) if step == 1 else self._sum(step)
        if beaten == top:
            return f"among equal bids of {best}, the first seat from the player on turn wins", 9
        if beaten and price == beaten + step:
            return f"the top bid of {best} pays {more} more than the next, which was {self._sum(beaten)}", 9
        return f"the top bid of {best} had no rival above the least that it could pay", 9
