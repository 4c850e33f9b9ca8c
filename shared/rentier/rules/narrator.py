"""Puts each event in words, as one clause. A mechanic brings the words for its own events."""

from collections.abc import Sequence

from rentier.rules import events as ev
from rentier.rules.assembly import all_mechanics
from rentier.rules.commands import Bundle
from rentier.rules.edition import Edition, one
from rentier.rules.events import BANK, Event
from rentier.rules.mechanics.speed_die import FACES
from rentier.rules.wording import Names
from rentier.text.words import counted

_PURPOSES = {"opening": " for the start", "move": "", "jail": " in jail", "rent": " for the rent"}
_ARRESTS = {"square": "", "card": " on a card", "doubles": " for too many doubles"}
_RELEASES = {"fine": "after paying the fine", "card": "with a card", "doubles": "on doubles"}
_SPEED_FACES = {number: face if face.isdigit() else f"the {face}" for number, face in enumerate(FACES, 1)}
_ENDINGS = {
    "last_player": "one player was left",
    "max_rounds": "the last round was played",
    "bankruptcies": "enough players had gone out",
    "time_up": "time was up",
    "cannot_pay": "a player could not pay",
    "goal": "{winner} reached {goal} in cash",
}
_REASONS = {
    "salary": "in salary",
    "purchase": "for {}",
    "auction": "for {} at auction",
    "rent": "in rent for {}",
    "tax": "in {}",
    "card": "on a card",
    "jail_fine": "as the jail fine",
    "building": "for a building on {}",
    "building_sale": "for buildings on {}",
    "mortgage": "against {}",
    "redemption": "to redeem {}",
    "interest": "in interest",
    "trade": "in a trade",
    "bankruptcy": "on going out",
    "fine": "as a fine from the host",
}


class Narrator(Names):
    def __init__(self, names: Sequence[str], edition: Edition) -> None:
        super().__init__(names, edition)
        self._effects = {card.id: card.effect for card in edition.cards}

    def why(self, reason: str, square: int | None) -> str:
        if reason == "building" and square is None:
            return "for a building at auction"
        words = _REASONS.get(reason) or all_mechanics().wording.reasons.get(reason, "for no known reason")
        return words.format(self.place(square))

    def held(self, card: str) -> str:
        """What a card is called while a player holds it, such as "jail card"."""
        if (effect := self._effects.get(card, "jail_card")) == "jail_card":
            return "jail card"
        return all_mechanics().wording.cards.get(effect, "card").format(self.edition.piece_name("house"))

    def _ending(self, event: ev.GameEnded) -> str:
        winner = self.who(event.ranking[0]) if event.ranking else "nobody"
        words = _ENDINGS.get(event.reason) or all_mechanics().wording.endings[event.reason]
        return words.format(winner=winner, goal=self.amount(self.edition.winning_cash), tower=self.edition.tower_name)

    def tell(self, event: Event) -> str:
        match event:
            case ev.TurnBegan(seat, round_):
                return f"round {round_}: it is the turn of {self.who(seat)}"
            case ev.Thrown(seat, dice, "speed"):
                faces = " and ".join(_SPEED_FACES.get(face, str(face)) for face in dice)
                return f"{self.who(seat)} threw {faces} on the speed die"
            case ev.Thrown(seat, dice, purpose):
                for word in all_mechanics().wording.throws if self.edition.mechanics else ():
                    if clause := word(self, event):
                        return clause
                what_for = _PURPOSES[purpose] if purpose in _PURPOSES else all_mechanics().wording.purposes[purpose]
                return f"{self.who(seat)} threw {' and '.join(map(str, dice))}{what_for}"
            case ev.Moved(seat, square):
                return f"{self.who(seat)} moved to {self.place(square)}"
            case ev.CardDrawn(seat, card):
                return f"{self.who(seat)} drew {self.card(card)}"
            case ev.Jailed(seat, cause):
                return f"{self.who(seat)} went to jail{_ARRESTS[cause]}"
            case ev.StayedInJail(seat):
                return f"{self.who(seat)} stayed in jail"
            case ev.Freed(seat, cause):
                return f"{self.who(seat)} left jail {_RELEASES[cause]}"
            case ev.Paid(payer, payee, amount, reason, square):
                return f"{self.who(payer)} paid {self.who(payee)} {self.amount(amount)} {self.why(reason, square)}"
            case ev.DeedMoved(square, giver, taker):
                return f"{self.place(square)} went from {self.who(giver)} to {self.who(taker)}"
            case ev.CardMoved(card, giver, taker):
                return f"{one(self.held(card))} went from {self.who(giver)} to {self.who(taker)}"
            case ev.Declined(seat, square):
                return f"{self.who(seat)} declined {self.place(square)}"
            case ev.Mortgaged(seat, square):
                return f"{self.who(seat)} mortgaged {self.place(square)}"
            case ev.Redeemed(seat, square):
                return f"{self.who(seat)} redeemed {self.place(square)}"
            case ev.BuildingsMoved(seat, square, houses, hotels):
                return f"{self.who(seat)} {self._building_work(houses, hotels)} {self.place(square)}"
            case ev.AuctionOpened(_, lot, square, sealed):
                scarce = f"{one(self.edition.piece_name(lot))}, of which the bank has too few"
                item = self.place(square) if lot == "deed" else scarce
                return f"{'a sealed' if sealed else 'an open'} auction began for {item}"
            case ev.BidPlaced(seat, amount):
                return f"{self.who(seat)} bid {self.amount(amount)}"
            case ev.Passed(seat):
                return f"{self.who(seat)} passed"
            case ev.AuctionClosed(_, winner, price):
                return "nobody bid" if winner == BANK else f"{self.who(winner)} won the auction at {self.amount(price)}"
            case ev.OfferMade(_, maker, taker, give, get):
                return f"{self.who(maker)} offered {self.who(taker)} {self._bundle(give)} for {self._bundle(get)}"
            case ev.OfferAccepted(seat):
                return f"{self.who(seat)} accepted"
            case ev.OfferRejected(seat):
                return f"{self.who(seat)} rejected the offer"
            case ev.FellShort(debtor, creditor, amount, reason, square):
                debt = f"{self.amount(amount)} {self.why(reason, square)}"
                return f"{self.who(debtor)} owed {self.who(creditor)} {debt}, and lacked the cash"
            case ev.DebtSetOff(debtor, creditor, amount):
                return f"{self.amount(amount)} was set off against what {self.who(debtor)} owed {self.who(creditor)}"
            case ev.ResignationNoted(seat):
                return f"{self.who(seat)} resigned, as of the end of this turn"
            case ev.WentBankrupt(seat, _, False) if "first_broke" in self.edition.mechanics:
                return f"{self.who(seat)} went out"  # its creditor is the bank, whoever was owed
            case ev.WentBankrupt(seat, creditor, resigned):
                return f"{self.who(seat)} " + ("resigned" if resigned else f"went bankrupt to {self.who(creditor)}")
            case ev.GameEnded(reason, ranking, worth):
                places = [
                    f"{self.who(seat)} ({self.amount(value)})" for seat, value in zip(ranking, worth, strict=False)
                ]
                measure = "cash" if "first_broke" in self.edition.mechanics else "worth"
                order = f", with each player's {measure}, is" if reason == "goal" else f" by {measure} is"
                return f"{self._ending(event)}, and the ranking{order} {', '.join(places)}"
        return all_mechanics().wording.events[type(event)][1](self, event)

    def _bundle(self, bundle: Bundle) -> str:
        parts = [self.place(deed) for deed in bundle.deeds]
        parts += [counted(bundle.cards, "jail card")] if bundle.cards else []
        parts += [self.amount(bundle.cash)] if bundle.cash else []
        return " and ".join(parts) or "nothing"

    def _building_work(self, houses: int, hotels: int) -> str:
        name = self.edition.piece_name
        if hotels:
            return f"built {one(name('hotel'))} on" if hotels > 0 else f"gave up the {name('hotel')} on"
        return f"{'built' if houses > 0 else 'gave up'} {abs(houses):,} {name('house', abs(houses))} on"
