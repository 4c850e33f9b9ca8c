"""The bot that the benchmark submits, each time with another `lapse_chance`."""

from rentier.bots import Trader, View
from rentier.rules import Command


class Careless(Trader):
    """`trader`, but it may pass up any chance to buy, bid, build or trade."""

    lapse_chance = 0.0

    def _lapses(self, view: View) -> bool:
        return view.random.random() < self.lapse_chance

    def on_buy(self, view: View) -> Command | None:
        return None if self._lapses(view) else super().on_buy(view)

    def on_auction(self, view: View) -> Command | None:
        return None if self._lapses(view) else super().on_auction(view)

    def on_offer(self, view: View) -> Command | None:
        return None if self._lapses(view) else super().on_offer(view)

    def on_end(self, view: View) -> Command | None:
        return None if self._lapses(view) else super().on_end(view)
