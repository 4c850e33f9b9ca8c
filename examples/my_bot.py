"""A bot to start from. Try it with:

rentier simulate --bot mine=examples/my_bot.py:MyBot --bots mine,buyer,cautious,trader --games 200
"""

from rentier.bots import Bot, View
from rentier.rules import Bid, Build, Buy, Command

RESERVE = 150


class MyBot(Bot):
    """Buys and builds while it keeps a reserve. Every other decision is left to its default."""

    def on_buy(self, view: View) -> Command | None:
        price = view.squares[view.me.at].price
        return Buy() if view.me.cash - price >= RESERVE else None

    def on_auction(self, view: View) -> Command | None:
        auction, bids = view.auction, view.legal.bids
        if auction is None or auction.lot != "deed":
            return None
        limit = min(view.squares[auction.square].price, view.me.cash - RESERVE)
        if limit not in bids:
            return None
        # A sealed bid is the most that we would pay; in an open auction we can come back.
        return Bid(limit if auction.sealed else min(limit, bids[0] + 10))

    def on_end(self, view: View) -> Command | None:
        for site in view.sites:
            if view.me.cash - view.squares[site].house_price >= RESERVE:
                return Build(site)
        return None
