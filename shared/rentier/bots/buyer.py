"""The house bot `buyer`."""

from rentier.bots.tactics import bid_up_to, leave_jail
from rentier.bots.towers import bargain
from rentier.bots.variants import VariantAware
from rentier.bots.view import View
from rentier.rules.commands import Build, Buy, Command


class Buyer(VariantAware):
    """Buys whatever its cash covers, with no idea of value. It builds when it can, and leaves jail at once."""

    def on_roll(self, view: View) -> Command | None:
        if not self._is_classic and (move := self._before_roll(view)):
            return move
        return leave_jail(view) if view.me.jailed else None

    def on_buy(self, view: View) -> Command | None:
        if view.me.kept and (card := bargain(view)):
            return card
        return Buy() if view.me.cash >= view.squares[view.me.at].price else None

    def on_auction(self, view: View) -> Command | None:
        return bid_up_to(view, view.me.cash) if view.auction and view.auction.lot == "deed" else None

    def on_end(self, view: View) -> Command | None:
        if not self._is_classic and (move := self._before_end(view)):
            return move
        if view.me.groups:
            for site in view.sites:
                if view.squares[site].house_price <= view.me.cash:
                    return Build(site)
        return None
