"""The reason for each event, and the ruling behind it."""

from collections.abc import Sequence
from typing import NamedTuple

from rentier.explain.payments import Circumstances, Why, why_owed
from rentier.rules import events as ev
from rentier.rules.edition import Card
from rentier.rules.evolve import evolve
from rentier.rules.state import State
from rentier.rules.wealth import means
from rentier.story import Narrator, spelled

# Events that speak for themselves.
_RULINGS: dict[type[ev.Event], int] = {
    ev.CardDrawn: 14,
    ev.Mortgaged: 22,
    ev.Redeemed: 22,
    ev.OfferMade: 25,
    ev.OfferAccepted: 25,
    ev.OfferRejected: 25,
    ev.DebtSetOff: 28,
    ev.ResignationNoted: 32,
}
_RELEASES = {"fine": 18, "card": 18, "doubles": 19}


class Ground(NamedTuple):
    """As text it is the whole clause. `why` is empty for an event that needs no reason."""

    what: str
    why: str
    ruling: str

    def __str__(self) -> str:
        return f"{self.what}{': ' * bool(self.why)}{self.why} ({self.ruling})"


class Grounds:
    """Give `of` every event in order, with its record's number, and only from records that keep the rules."""

    def __init__(self, start: State) -> None:
        self._state = state = start.copy()
        self._narrator = Narrator([player.name for player in state.players], state.edition)
        self._who = self._narrator.who
        self._throw = self._doubles = 0
        self._card: Card | None = None
        self._previous: ev.Event | None = None
        self._trading = False  # whether the record in hand accepts an offer
        self._seq = 0
        self._debts: dict[tuple[int, int, str], Why] = {}

    def of(self, seq: int, event: ev.Event) -> Ground:
        self._trading = isinstance(event, ev.OfferAccepted) or (self._trading and seq == self._seq)
        why, ruling = self._of_money(event) or self._of_movement(event) or self._of_property(event)
        paid = isinstance(event, ev.Paid) and f"{self._who(event.payer)} paid {self._who(event.payee)} {event.amount}"
        evolve(self._state, event)
        self._previous, self._seq = event, seq
        return Ground(paid or self._narrator.tell(event), why, f"R{ruling}")

    def _of_money(self, event: ev.Event) -> Why | None:
        now = Circumstances(self._state, self._throw, self._card, self._previous)
        match event:
            case ev.FellShort(debtor, creditor, amount, reason, square):
                why, _ = self._debts[debtor, creditor, reason] = why_owed(debtor, creditor, amount, reason, square, now)
                cash, most = self._state.players[debtor].cash, means(self._state, debtor)
                return f"it is {why}, and {self._who(debtor)} has {cash} and can raise {most} in all", 29
            case ev.Paid(payer, payee, amount, reason, square):
                # By the time that a debt is paid, the board may have changed.
                owed = self._debts.pop((payer, payee, reason), None)
                return owed or why_owed(payer, payee, amount, reason, square, now)
            case ev.DebtSetOff(debtor, creditor, amount):
                for key, (why, ruling) in self._debts.items():
                    if key[:2] == (debtor, creditor):
                        self._debts[key] = f"{why}, less {amount} set off in a trade", ruling
            case ev.WentBankrupt(seat, creditor, resigned):
                self._debts = {key: why for key, why in self._debts.items() if seat not in key[:2]}
                ruling = 31 if creditor == ev.BANK else 30
                return ("", 32) if resigned else ("the debt was more than they could raise", ruling)
            case ev.GameEnded():
                return "worth is cash, deeds at their price or half if mortgaged, and buildings at cost", 34
        return None

    def _of_movement(self, event: ev.Event) -> Why | None:
        edition = self._state.edition
        match event:
            case ev.TurnBegan():
                self._doubles, self._card = 0, None
                return "", 2
            case ev.Thrown(_, dice, purpose):
                self._throw = sum(dice)
                return self._of_a_throw(dice, purpose)
            case ev.CardDrawn(_, card):
                self._card = self._state.board.cards[card]
            case ev.Moved():
                return ("as the card says", 15) if self._card else (f"{spelled(self._throw, 'square')} on", 3)
            case ev.Jailed(_, "doubles"):
                return f"{spelled(edition.doubles_to_jail, 'double')} came in one turn", 17
            case ev.Jailed():
                return "no salary is paid on the way", 17
            case ev.StayedInJail(seat):
                return f"miss {self._state.players[seat].jail_throws + 1} of {edition.jail_throws}", 19
            case ev.Freed(seat, cause):
                return "", 19 if self._state.players[seat].jail_throws >= edition.jail_throws else _RELEASES[cause]
        return None

    def _of_a_throw(self, dice: Sequence[int], purpose: ev.Purpose) -> Why:
        if purpose in ("opening", "rent"):
            return ("the best total starts", 2) if purpose == "opening" else ("the card asks for a fresh throw", 15)
        self._card, double = None, len(set(dice)) == 1 < len(dice)
        if purpose == "jail":
            return "a double frees a prisoner, and earns no other throw" if double else "", 19
        self._doubles += double
        again = double and self._doubles < self._state.edition.doubles_to_jail
        return "a double, so another throw follows" if again else "", 3

    def _of_property(self, event: ev.Event) -> Why:
        bidding = self._state.auction
        match event:
            case ev.Declined():
                return "a deed that is not bought is auctioned", 6
            case ev.AuctionOpened(lot=lot):
                limits = ", ".join(f"{self._who(each.seat)} {each.most}" for each in event.bidders)
                return f"the most that each may bid is {limits}", 7 if lot == "deed" else 23
            case ev.BidPlaced() | ev.Passed() if bidding:
                return "", 9 if bidding.terms.sealed else 8
            case ev.AuctionClosed(_, winner, price) if bidding:
                return self._of_a_sale(winner, price, bidding.bids, bidding.terms.sealed)
            case ev.BuildingsMoved(houses=houses, hotels=hotels):
                return "", 20 if hotels > 0 or (houses > 0 and not hotels) else 21
            case ev.CardMoved(giver=ev.BANK):
                return "it is kept until it is used", 14
            case ev.DeedMoved(giver=ev.BANK):
                return "", 6 if isinstance(self._previous, ev.Paid) and self._previous.reason == "purchase" else 10
            case ev.DeedMoved(taker=ev.BANK):
                return "it is auctioned, free of any mortgage", 31
            case ev.CardMoved(taker=ev.BANK):
                return "it goes under its deck", 14
            case ev.DeedMoved() | ev.CardMoved():
                return ("by the accepted offer", 25) if self._trading else ("the creditor takes the estate", 30)
        return "", _RULINGS[type(event)]

    def _of_a_sale(self, winner: int, price: int, bids: dict[int, int], sealed: bool) -> Why:
        if winner == ev.BANK:
            return "the lot stays with the bank", 7
        if not sealed:
            return "nobody was left to beat that bid", 8
        top, beaten = bids[winner], max((bid for seat, bid in bids.items() if seat != winner), default=0)
        if beaten == top:
            return f"among equal bids of {top}, the first seat from the player on turn wins", 9
        if beaten and price == beaten + 1:
            return f"the top bid of {top} pays one more than the next, which was {beaten}", 9
        return f"the top bid of {top} had no rival above the least that it could pay", 9
