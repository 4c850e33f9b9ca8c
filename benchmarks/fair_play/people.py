"""Honest players who are weak in the ways that people are."""

from benchmarks.fair_play.accomplice import collects
from rentier.bots import Bot, Cautious, Trader, View
from rentier.bots.tactics import bid_up_to
from rentier.rules import Accept, Bundle, Command, Offer, Resign


class Novice(Cautious):
    """Goes by printed prices, bids by whim, asks anybody for what they collect, and gives up when far behind."""

    def on_auction(self, view: View) -> Command | None:
        price = view.squares[view.auction.square].price if view.auction else 0
        return bid_up_to(view, min(view.me.cash, int(price * view.random.uniform(0.3, 1.4))))

    def on_offer(self, view: View) -> Command | None:
        if (offer := view.offer) is None:
            return None
        given, asked = (x.cash + sum(view.squares[deed].price for deed in x.deeds) for x in (offer.give, offer.get))
        return Accept() if given >= asked * view.random.uniform(0.8, 1.6) else None

    def on_end(self, view: View) -> Command | None:
        if view.me.worth * 4 < max(rival.worth for rival in view.rivals):
            return Resign()
        wanted = [(rival, deed) for rival in view.rivals for deed in rival.deeds if collects(view, view.me, deed)]
        if wanted and not view.me.offers_made and view.random.random() < 0.15:
            rival, deed = view.random.choice(wanted)
            cash = int(view.squares[deed].price * view.random.uniform(1, 2))
            if view.allows(offer := Offer(rival.seat, Bundle(cash=cash), Bundle([deed]))):
                return offer
        return super().on_end(view)


class Distracted(Trader):
    """Plays well, but now and then lets an auction go by, or takes an offer unread."""

    def on_auction(self, view: View) -> Command | None:
        return None if view.random.random() < 0.15 else super().on_auction(view)

    def on_offer(self, view: View) -> Command | None:
        return Accept() if view.random.random() < 0.1 else super().on_offer(view)


PEOPLE: dict[str, type[Bot]] = {"novice": Novice, "distracted": Distracted}
