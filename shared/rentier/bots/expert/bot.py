"""Which part of `expert` answers each decision."""

from collections.abc import Mapping
from math import fsum

from rentier.bots.expert import finance, pricing
from rentier.bots.expert.evaluation import Evaluation
from rentier.bots.expert.negotiation import Negotiator
from rentier.bots.expert.weights import WEIGHTS
from rentier.bots.expert.yields import Yields, yields_of
from rentier.bots.tactics import bid_up_to, leave_jail
from rentier.bots.trader import Trader
from rentier.bots.view import View
from rentier.rules.commands import Build, Buy, Command, Mortgage, Offer

# What the chance to buy a deed is worth, as a share of its price.
_BUYERS_SURPLUS = 0.5


class Expert(Trader):
    """Buys, bids and trades by its chance of winning. It plays editions with mechanics of their own as `Trader`."""

    _weights: Mapping[str, float] = WEIGHTS
    # A subclass need not call a constructor, so these are made when first needed.
    _known_yields: Yields | None = None
    _negotiator: Negotiator | None = None
    _bid = (-1, 0)  # an auction's number, and the most that it will bid there

    def on_roll(self, view: View) -> Command | None:
        if view.edition.mechanics:
            return super().on_roll(view)
        if view.options.build_before_roll and (move := finance.improvement(view, self._yields(view))):
            return move
        me = view.me
        may_leave = me.jailed and (me.cards or me.cash >= view.options.jail_fine)
        return leave_jail(view) if may_leave and _moving_pays(view, self._yields(view)) else None

    def on_buy(self, view: View) -> Command | None:
        if view.edition.mechanics:
            return super().on_buy(view)
        deed, cash = view.me.at, view.me.cash
        price = view.squares[deed].price
        spare = finance.spare_deeds(view, self._yields(view)) if price > cash else []
        if price > cash + finance.credit(view, spare):
            return None
        if not pricing.is_worth_buying(view, self._evaluation(view, deed), deed):
            return None
        return Mortgage(min(spare, key=view.group(deed).__contains__)) if price > cash else Buy()

    def on_auction(self, view: View) -> Command | None:
        if view.edition.mechanics or (auction := view.auction) is None:
            return super().on_auction(view)
        if self._bid[0] != auction.number:
            yields = self._yields(view)
            if auction.lot == "deed":
                funds = view.me.cash + finance.credit(view, finance.spare_deeds(view, yields))
                limit = pricing.highest_bid(view, self._evaluation(view, auction.square), auction.square, funds)
            else:
                limit = finance.building_bid(view, yields)
            self._bid = (auction.number, limit)
        return bid_up_to(view, self._bid[1])

    def on_place(self, view: View) -> Command | None:
        if view.edition.mechanics:
            return super().on_place(view)
        return Build(finance.best_site(view, self._yields(view), [x for x in view.sites if view.allows(Build(x))]))

    def on_debt(self, view: View) -> Command | None:
        if view.edition.mechanics or view.debt is None or view.me.means < view.debt.amount:
            return None
        return finance.raise_cash(view, self._yields(view))

    def on_offer(self, view: View) -> Command | None:
        if view.edition.mechanics:
            return super().on_offer(view)
        return self._negotiations().answer(view, self._evaluation(view))

    def on_end(self, view: View) -> Command | None:
        negotiator = self._negotiations()
        if view.edition.mechanics:
            move = super().on_end(view)
            return None if isinstance(move, Offer) and not negotiator.is_new(view, move) else move
        if negotiator.is_due(view) and (move := negotiator.propose(view, self._evaluation(view))):
            return move
        return None if view.options.build_before_roll else finance.improvement(view, self._yields(view))

    def _yields(self, view: View) -> Yields:
        self._known_yields = self._known_yields or yields_of(view.edition, view.options.houses_per_hotel)
        return self._known_yields

    def _negotiations(self) -> Negotiator:
        self._negotiator = self._negotiator or Negotiator()
        return self._negotiator

    def _evaluation(self, view: View, selling: int | None = None) -> Evaluation:
        return Evaluation(view, self._weights, self._yields(view), selling)


def _moving_pays(view: View, yields: Yields) -> bool:
    """Whether a turn on the board brings more in salary and deeds than it costs in rent and a share of the fine."""
    rents = fsum(yields.visits[deed] * view.rent(deed) for rival in view.rivals for deed in rival.deeds)
    deeds = fsum(yields.visits[x] * view.squares[x].price for x in yields.group_of if view.owner(x) is None)
    fine = 0 if view.me.cards else view.options.jail_fine / 5
    return view.options.salary * yields.laps * 0.75 + deeds * _BUYERS_SURPLUS > rents + fine
