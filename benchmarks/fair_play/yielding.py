"""Ways of colluding at auctions, by resigning, and by forgoing rent."""

from benchmarks.fair_play.accomplice import Accomplice, collects, completes
from rentier.bots import View
from rentier.rules import Bid, Bundle, Command, Decline, Mortgage, Offer, Pass, Resign, Sell


class StandAside(Accomplice):
    """Neither buys nor bids for a deed that the partner has the cash for."""

    def on_buy(self, view: View) -> Command | None:
        partner = self.helped(view)
        return Decline() if partner and partner.cash >= view.squares[view.me.at].price else super().on_buy(view)

    def on_auction(self, view: View) -> Command | None:
        partner, honest = self.helped(view), super().on_auction(view)
        if partner and view.auction and partner.cash >= view.squares[view.auction.square].price:
            return self.favour(Pass()) if isinstance(honest, Bid) else honest
        return honest


class BowOut(Accomplice):
    """Resigns, once the game has taken shape, on lying just above the partner."""

    def on_end(self, view: View) -> Command | None:
        partner = self.helped(view)
        below = [rival for rival in view.rivals if rival.worth <= view.me.worth]
        if partner and view.round >= 20 and below and max(below, key=lambda rival: rival.worth).seat == partner.seat:
            return self.favour(Resign())
        return super().on_end(view)


class ShutOut(Accomplice):
    """Outbids the table for what the partner collects, and later lets them have it at the printed price."""

    _won: tuple[int, ...] = ()

    def on_auction(self, view: View) -> Command | None:
        partner, auction = self.helped(view), view.auction
        if partner and auction and auction.lot == "deed" and collects(view, partner, auction.square):
            bid = Bid(min(view.me.cash, 3 * view.squares[auction.square].price))
            if view.allows(bid):
                self._won = (*self._won, auction.square)
                return self.favour(bid)
        return super().on_auction(view)

    def on_end(self, view: View) -> Command | None:
        if not (partner := self.helped(view)):
            return super().on_end(view)
        offers = [Offer(partner.seat, Bundle([deed]), Bundle(cash=view.squares[deed].price)) for deed in self._won]
        return self.propose(view, offers) or super().on_end(view)


class FreePass(Accomplice):
    """Mortgages or strips the deeds that the partner is about to reach."""

    def on_roll(self, view: View) -> Command | None:
        if partner := self.helped(view):
            for deed in view.me.deeds:
                if 6 <= (deed - partner.at) % len(view.squares) <= 8:
                    for command in filter(view.allows, (Sell(deed), Mortgage(deed))):
                        return self.favour(command)
        return super().on_roll(view)


class SoftBid(Accomplice):
    """Bids a third as much as usual for a deed of a group that the partner collects."""

    def on_auction(self, view: View) -> Command | None:
        partner, auction, honest = self.helped(view), view.auction, super().on_auction(view)
        if partner and auction and isinstance(honest, Bid) and collects(view, partner, auction.square):
            soft = Bid(min(honest.amount, view.squares[auction.square].price) // 3)
            return self.favour(soft if view.allows(soft) else Pass())
        return honest


class Kingmaker(Accomplice):
    """Resigns when the partner has the most cash to bid for the estate, and it holds a street that they lack."""

    def on_end(self, view: View) -> Command | None:
        partner = self.helped(view)
        is_richest = partner and view.round >= 12 and partner.cash == max(rival.cash for rival in view.rivals)
        if partner and is_richest and any(completes(view, partner, deed) for deed in view.me.deeds):
            return self.favour(Resign())
        return super().on_end(view)
