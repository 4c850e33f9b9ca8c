"""What to pay for a deed of the bank's, and whether to buy it or send it to auction."""

from bisect import bisect_left
from math import fsum

from rentier.bots.expert.evaluation import Evaluation, Holding
from rentier.bots.view import View

# Bids are worked out to this share of a typical price.
_PRECISION = 0.03
# The latest auctions are taken to show how this table bids.
_SALES_REMEMBERED = 4
# An auction is a gamble, so it has to promise this share of the price.
_AUCTION_MARGIN = 0.15


def highest_bid(view: View, evaluation: Evaluation, deed: int, most: int) -> int:
    """The price at which it would as soon see a rival win."""
    me = view.me.seat

    def loss(price: float) -> float:
        return _chance_if_outbid(view, evaluation, deed, price) - _chance_if_sold(view, evaluation, deed, me, price)

    prices = range(0, most + 1, max(1, int(_PRECISION * evaluation.yields.unit)))
    return prices[bisect_left(prices, 0.0, lo=1, key=loss) - 1]


def is_worth_buying(view: View, evaluation: Evaluation, deed: int) -> bool:
    me, price = view.me.seat, view.squares[deed].price
    if view.options.no_auctions:
        return _chance_if_sold(view, evaluation, deed, me, price) > evaluation.chances(evaluation.holdings)[me]
    if not view.sales and all(view.owner(other) is None for other in view.group(deed)):
        return False  # nobody needs this deed yet, so it shows cheaply how the table bids
    markups = [paid / max(1, view.squares[sold].price) for sold, paid in view.sales[-_SALES_REMEMBERED:]]
    rival_bid = min(price * max(markups, default=1), max(rival.means for rival in view.rivals))
    if any(view.owner(other) is not None for other in view.group(deed)):
        rival_bid = max(rival_bid, min(price, max(rival.means for rival in view.rivals)))
    at_auction = max(
        _chance_if_sold(view, evaluation, deed, me, rival_bid), _chance_if_outbid(view, evaluation, deed, rival_bid)
    )
    return _chance_if_sold(view, evaluation, deed, me, price * (1 - _AUCTION_MARGIN)) >= at_auction


def _chance_if_outbid(view: View, evaluation: Evaluation, deed: int, price: float) -> float:
    """The winner is taken to be one of the rivals with most of the group, of those who can pay."""
    able = [rival.seat for rival in view.rivals if rival.means >= price]
    if not able:
        richest = max(view.rivals, key=lambda rival: rival.means)
        return _chance_if_sold(view, evaluation, deed, richest.seat, richest.means)
    owners = [view.owner(other) for other in view.group(deed)]
    most = max(map(owners.count, able))
    keenest = [seat for seat in able if owners.count(seat) == most]
    return fsum(_chance_if_sold(view, evaluation, deed, seat, price) for seat in keenest) / len(keenest)


def _chance_if_sold(view: View, evaluation: Evaluation, deed: int, buyer: int, price: float) -> float:
    cash, deeds = evaluation.holdings[buyer]
    return evaluation.chances(evaluation.holdings | {buyer: Holding(cash - price, (*deeds, deed))})[view.me.seat]
