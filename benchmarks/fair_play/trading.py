"""Ways of colluding by trade."""

from benchmarks.fair_play.accomplice import Accomplice, collects, completes
from rentier.bots import View
from rentier.rules import Bundle, Command, Mortgage, Offer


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


class Pawn(Accomplice):
    """Mortgages a deed that the partner collects, and then sells it to them for half of what is left in it."""

    def on_end(self, view: View) -> Command | None:
        partner = self.helped(view)
        wanted = [deed for deed in view.me.deeds if partner and collects(view, partner, deed)]
        if not partner or not wanted:
            return super().on_end(view)
        if view.allows(Mortgage(wanted[0])):
            return Mortgage(wanted[0])
        offer = Offer(partner.seat, Bundle(wanted[:1]), Bundle(cash=view.squares[wanted[0]].price // 4))
        return self.propose(view, [offer]) or super().on_end(view)


class Bailout(Accomplice):
    """Whichever is short of cash sells the other their cheapest deed for 150 over its price."""

    def on_end(self, view: View) -> Command | None:
        partner = self.partner(view)
        if not partner or view.me.cash >= 200 or partner.cash < 500:
            return super().on_end(view)
        prices = sorted((view.squares[deed].price, deed) for deed in view.me.deeds)
        offers = [Offer(partner.seat, Bundle([deed]), Bundle(cash=price + 150)) for price, deed in prices]
        return self.propose(view, offers) or super().on_end(view)
