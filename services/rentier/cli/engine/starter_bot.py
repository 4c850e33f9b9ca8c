"""A bot for rentier. Edit it, measure it with `rentier simulate`, and test each change with `rentier compare`.

rentier calls one method for each decision, with a read-only view of the game. The method returns a command, or None
for the default move. A decision with no method, such as `on_roll`, `on_offer` or `on_debt`, gets its default too.
`help(Bot)` lists the methods, and `help(View)` says what they can see.
"""

from rentier.bots import Bot, View
from rentier.rules import Bid, Build, Buy, Command

RESERVE = 500  # the cash that we keep for rents


class MyBot(Bot):
    def on_buy(self, view: View) -> Command | None:
        """We have landed on a deed that nobody owns. By default it goes to auction."""
        if view.me.cash - view.squares[view.me.at].price >= RESERVE:
            return Buy()
        return None

    def on_auction(self, view: View) -> Command | None:
        """We bid up to the printed price. By default we pass."""
        auction, bids = view.auction, view.legal.bids
        if auction is None or auction.lot != "deed":
            return None
        most = min(view.squares[auction.square].price, view.me.cash - RESERVE)
        if most in bids:
            return Bid(most if auction.sealed else bids[0])
        return None

    def on_end(self, view: View) -> Command | None:
        """Our turn is about to end. This is called again after each house that we build."""
        for site in view.sites:
            if view.me.cash - view.squares[site].house_price >= RESERVE:
                return Build(site)
        return None
