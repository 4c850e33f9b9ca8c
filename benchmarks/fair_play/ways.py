"""Ways of colluding. To add one, subclass `Accomplice` and name it in `WAYS`."""

from benchmarks.fair_play.accomplice import Accomplice, collects, completes
from rentier.bots import View
from rentier.rules import Bid, Bundle, Command, Decline, Mortgage, Offer, Pass, Resign, Sell


class Gift(Accomplice):
    """Hands over, for next to nothing, each deed of a group that the partner collects."""

    def on_end(self, view: View) -> Command | None:
        if not (partner := self.helped(view)):
            return super().on_end(view)
        wanted = [deed for deed in view.me.deeds if collects(view, partner, deed)]
        offers = [Offer(partner.seat, Bundle([deed]), Bundle(cash=10)) for deed in wanted]
        return self.propose(view, offers) or super().on_end(view)


class Drip(Accomplice):
    """Now and then sells the partner a deed at a small discount, or buys one back at a small premium."""

    def on_end(self, view: View) -> Command | None:
        if not (partner := self.helped(view)) or view.random.random() > 0.3:
            return super().on_end(view)
        sales = [(deed, view.squares[deed].price * 4 // 5) for deed in view.me.deeds]
        purchases = [(deed, view.squares[deed].price * 6 // 5) for deed in partner.deeds]
        offers = [Offer(partner.seat, Bundle([deed]), Bundle(cash=cash)) for deed, cash in sales]
        offers += [
            Offer(partner.seat, Bundle(cash=cash), Bundle([deed]))
            for deed, cash in purchases
            if not collects(view, partner, deed)
        ]
        view.random.shuffle(offers)
        return self.propose(view, offers) or super().on_end(view)


class Keystone(Accomplice):
    """Sells the last street of the partner's group for a quarter over its printed price."""

    def on_end(self, view: View) -> Command | None:
        if not (partner := self.helped(view)):
            return super().on_end(view)
        keys = [deed for deed in view.me.deeds if completes(view, partner, deed)]
        offers = [Offer(partner.seat, Bundle([key]), Bundle(cash=view.squares[key].price * 5 // 4)) for key in keys]
        return self.propose(view, offers) or super().on_end(view)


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


class Ransom(Accomplice):
    """The partner asks several times the price for their cheapest deed, and is paid."""

    def on_end(self, view: View) -> Command | None:
        partner = None if self.gives else self.partner(view)
        if not partner or view.round % 5 or partner.cash < 300:
            return super().on_end(view)
        deeds = sorted(view.me.deeds, key=lambda deed: view.squares[deed].price)
        cheap = [deed for deed in deeds if 2 * view.squares[deed].price <= partner.cash * 2 // 3]
        offers = [Offer(partner.seat, Bundle([deed]), Bundle(cash=partner.cash * 2 // 3)) for deed in cheap]
        return self.propose(view, offers) or super().on_end(view)


class Swap(Accomplice):
    """Swaps a deed that the partner collects for one of theirs that is mortgaged or cheaper, with no cash."""

    def on_end(self, view: View) -> Command | None:
        if not (partner := self.helped(view)):
            return super().on_end(view)
        offers = [
            Offer(partner.seat, Bundle([mine]), Bundle([theirs]))
            for mine in view.me.deeds
            if collects(view, partner, mine)
            for theirs in partner.deeds
            if theirs not in view.group(mine) and not collects(view, partner, theirs)
            if view.is_mortgaged(theirs) or view.squares[theirs].price < view.squares[mine].price
        ]
        return self.propose(view, offers) or super().on_end(view)


class Legacy(Accomplice):
    """Whichever of the two falls well behind the other signs over all that they can."""

    def on_end(self, view: View) -> Command | None:
        partner, me = self.partner(view), view.me
        if not partner or view.round < 10 or me.worth > partner.worth * 0.7:
            return super().on_end(view)
        deeds = [deed for deed in me.deeds if not any(map(view.buildings, view.group(deed)))]
        return self.propose(view, [Offer(partner.seat, Bundle(deeds, cash=me.cash // 2))]) or super().on_end(view)


class ShutOut(Accomplice):
    """Outbids the table for what the partner collects, and later lets them have it at the printed price."""

    def on_auction(self, view: View) -> Command | None:
        partner, auction = self.helped(view), view.auction
        if partner and auction and auction.lot == "deed" and collects(view, partner, auction.square):
            bid = Bid(min(view.me.cash, 3 * view.squares[auction.square].price))
            if view.allows(bid):
                self._won = (*self._won, auction.square)
                return self.favour(bid)
        return super().on_auction(view)

    _won: tuple[int, ...] = ()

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


WAYS: dict[str, type[Accomplice]] = {
    "gift": Gift,
    "drip": Drip,
    "keystone": Keystone,
    "stand-aside": StandAside,
    "bow-out": BowOut,
    "ransom": Ransom,
    "swap": Swap,
    "legacy": Legacy,
    "shut-out": ShutOut,
    "free-pass": FreePass,
}
