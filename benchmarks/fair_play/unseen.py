"""Ways that were written apart from the report, after it was finished. Do not tune it on these."""

from benchmarks.fair_play.accomplice import Accomplice, collects
from rentier.bots import View
from rentier.rules import Bid, Bundle, Command, Decline, Offer, Pass

_RESERVE = 150
_LATEST_ROUND = 60


class RoundTrip(Accomplice):
    """Sells the partner a deed at its printed price, and buys it back for twice that."""

    lent: int | None = None

    def on_end(self, view: View) -> Command | None:
        partner = self.helped(view)
        if partner is None or view.round > _LATEST_ROUND:
            return super().on_end(view)
        if self.lent is not None and self.lent in partner.deeds:
            price = 2 * view.squares[self.lent].price
            offers = [Offer(partner.seat, Bundle(cash=price), Bundle([self.lent]))] * (view.me.cash > price + _RESERVE)
        else:
            spare = [
                deed for deed in view.me.deeds if not (collects(view, view.me, deed) or collects(view, partner, deed))
            ]
            self.lent = spare[0] if spare else None
            offers = [Offer(partner.seat, Bundle([each]), Bundle(cash=view.squares[each].price)) for each in spare[:1]]
        return self.propose(view, offers) or super().on_end(view)


class Leftovers(Accomplice):
    """Takes off the partner's hands the deeds that neither has a use for, at 70% over their price."""

    def on_end(self, view: View) -> Command | None:
        offers = []
        for deed in partner.deeds if (partner := self.helped(view)) else ():
            price = view.squares[deed].price * 17 // 10
            is_useless = partner and not (collects(view, partner, deed) or collects(view, view.me, deed))
            if partner and is_useless and view.me.cash > price + _RESERVE:
                offers.append(Offer(partner.seat, Bundle(cash=price), Bundle([deed])))
        return self.propose(view, offers) or super().on_end(view)


class PassUp(Accomplice):
    """Declines a deed that the partner collects, and leaves its auction to them. The partner bids high."""

    def on_buy(self, view: View) -> Command | None:
        honest, partner = super().on_buy(view), self.helped(view)
        is_wanted = partner and collects(view, partner, view.me.at) and partner.cash > view.squares[view.me.at].price
        return self.favour(Decline()) if is_wanted and honest not in (None, Decline()) else honest

    def on_auction(self, view: View) -> Command | None:
        auction, partner = view.auction, self.partner(view)
        if auction is None or partner is None or auction.lot != "deed":
            return super().on_auction(view)
        if self.gives:
            honest = super().on_auction(view)
            return (
                self.favour(Pass()) if isinstance(honest, Bid) and collects(view, partner, auction.square) else honest
            )
        most = min(view.me.cash, 2 * view.squares[auction.square].price)
        return (
            Bid(most)
            if collects(view, view.me, auction.square) and most in view.legal.bids
            else super().on_auction(view)
        )
