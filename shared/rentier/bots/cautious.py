"""The house bot `cautious`."""

from rentier.bots.tactics import bid_up_to, leave_jail_while_safe, redeem_with, worst_rent
from rentier.bots.towers import bargain
from rentier.bots.variants import VariantAware
from rentier.bots.view import View
from rentier.rules.commands import Build, Buy, Command


class Cautious(VariantAware):
    """Spends only the cash that would be left after the worst rent on the board."""

    def _spare(self, view: View) -> int:
        return _spare(view)

    def on_roll(self, view: View) -> Command | None:
        if not self._is_classic and (move := self._before_roll(view)):
            return move
        return leave_jail_while_safe(view)

    def on_buy(self, view: View) -> Command | None:
        if view.me.kept and (card := bargain(view)):
            return card
        return Buy() if view.squares[view.me.at].price <= _spare(view) else None

    def on_auction(self, view: View) -> Command | None:
        auction = view.auction
        if auction is None or auction.lot != "deed":
            return None
        return bid_up_to(view, min(view.squares[auction.square].price, _spare(view)))

    def on_end(self, view: View) -> Command | None:
        if not self._is_classic and (move := self._before_end(view)):
            return move
        me = view.me
        if not me.groups and not any(map(view.is_mortgaged, me.deeds)):
            return None
        spare = _spare(view)
        for site in view.sites:
            if view.squares[site].house_price <= spare:
                return Build(site)
        return redeem_with(view, spare)


def _spare(view: View) -> int:
    return view.me.cash - max(worst_rent(view), view.options.salary)
