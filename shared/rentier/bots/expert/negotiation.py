"""Making and answering offers."""

from bisect import bisect_left
from itertools import islice
from typing import NamedTuple

from rentier.bots.expert import finance
from rentier.bots.expert.deals import (
    Deal,
    Gains,
    completed_group,
    deals_with,
    interest,
    is_gift,
    is_windfall,
    price_limit,
    printed_price,
    without_makeweights,
)
from rentier.bots.expert.evaluation import Evaluation
from rentier.bots.expert.refusals import Refusals
from rentier.bots.expert.yields import Yields
from rentier.bots.view import View
from rentier.rules.commands import Accept, Command, Mortgage, Offer
from rentier.rules.events import OfferMade

# The partner's gain as a share of the bot's own, in the first offer of a deal and after each refusal.
_SHARES = (0.05, 0.25, 0.55, 1.0)
# The bot's gain, as a share of the maker's, at which it accepts without haggling.
_FAIR_SHARE = 0.7
# The least rise in its chance of winning for which it troubles a rival.
_LEAST_GAIN = 0.015
# In typical prices: the least by which a refused offer is bettered, and the least profit on one that it accepts.
_CONCESSION, _MARGIN = 0.2, 0.05
# In buying the rest of a group for cash: the share of its gain that it keeps in each offer, and the least that it
# offers, as a multiple of the printed price.
_KEPT, _LEAST_MARKUP = (0.7, 0.4), 2
# A search prices at most so many deals, and stops once it has so many offers to compare.
_SHORTLIST, _COMPARED = 6, 3
# While no deed changes hands.
_ROUNDS_BETWEEN_SEARCHES = 3


class _Proposal(NamedTuple):
    gain: float
    deal: Deal
    price: int


class Negotiator:
    def __init__(self) -> None:
        self._refusals = Refusals()
        self._funding: _Proposal | None = None  # waits for a mortgage
        self._searched: tuple[list[tuple[int, ...]], int] = ([], 0)  # everybody's deeds, and the game round

    def is_due(self, view: View) -> bool:
        """Whether `propose` may have something to say."""
        deeds, round_ = self._searched
        is_stale = view.round >= round_ + _ROUNDS_BETWEEN_SEARCHES or deeds != [each.deeds for each in view.players]
        return is_stale and bool(view.legal.partners)

    def propose(self, view: View, evaluation: Evaluation) -> Command | None:
        """The best offer, or first a mortgage that it needs."""
        self._refusals.note_answer(view)
        best, self._funding = self._funding or self._search(view, evaluation), None
        if best is None:
            self._searched = ([each.deeds for each in view.players], view.round)
            return None
        is_short = best.price + interest(view, best.deal.gets) > view.me.cash
        if is_short and (spare := _pledges(view, finance.spare_deeds(view, evaluation.yields), best.deal)):
            self._funding = best
            return Mortgage(spare[0])
        return self._offer(view, best)

    def answer(self, view: View, evaluation: Evaluation) -> Command | None:
        if (offer := view.offer) is None:
            return None
        self._refusals.note_answer(view)
        deal, gains = Deal(offer.maker, offer.get.deeds, offer.give.deeds), Gains(view, evaluation)
        cards = (offer.give.cards - offer.get.cards) * view.options.jail_fine * 0.6
        price = offer.get.cash - offer.give.cash - cards
        if is_gift(deal, price) or is_windfall(view, deal, price):
            return self._accept(offer)
        mine, theirs = gains.of(deal, price + _MARGIN * evaluation.yields.unit)
        is_loss = mine <= 0 or price > price_limit(view, deal)
        if is_loss or mine < _FAIR_SHARE * theirs:
            prices = self._prices(view, evaluation.yields, deal, view.me.cash)
            counter = self._price(view, gains, deal, prices) if prices and (deal.gives or deal.gets) else None
            if counter and counter.price < price and (command := self._offer(view, counter)):
                return command
            if is_loss or mine < _FAIR_SHARE / 2 * theirs:
                return None
        return self._accept(offer)

    def _accept(self, offer: OfferMade) -> Accept:
        self._refusals.note_trade(offer.maker)
        return Accept(offer.number)

    def is_new(self, view: View, offer: Offer) -> bool:
        """Whether an offer that was thought up elsewhere betters any that were refused. If so, it counts as made."""
        self._refusals.note_answer(view)
        deal, price = Deal(offer.to, tuple(offer.give.deeds), tuple(offer.get.deeds)), offer.give.cash - offer.get.cash
        premiums = self._refusals.premiums(view, deal)
        is_better = len(premiums) < len(_SHARES) and all(price - printed_price(view, deal) > x for x in premiums)
        if is_new := is_better and self._refusals.may_approach(view, offer.to):
            self._refusals.note_offer(view, deal, price)
        return is_new

    def _search(self, view: View, evaluation: Evaluation) -> _Proposal | None:
        yields, allowed = evaluation.yields, view.legal.partners
        rivals = [x for x in view.rivals if x.seat in allowed and self._refusals.may_approach(view, x.seat)]
        spare = finance.spare_deeds(view, yields) if rivals else []
        deals = {
            deal: prices
            for rival in rivals
            for deal in deals_with(view, rival)
            if (prices := self._prices(view, yields, deal, _funds(view, spare, deal)))
        }
        if not deals:
            return None
        gains = Gains(view, evaluation)
        # With two players left, no trade can help both.
        best = self._best_for_both(view, gains, deals) if len(view.rivals) > 1 else None
        purchases = (self._purchase(view, gains, *each) for each in deals.items())
        return best or max(filter(None, purchases), default=None)

    def _best_for_both(self, view: View, gains: Gains, deals: dict[Deal, range]) -> _Proposal | None:
        joint = {}
        for deal, prices in deals.items():
            mine, theirs = gains.of(deal, max(prices[0], min(prices[-1], printed_price(view, deal))))
            if mine + theirs > _LEAST_GAIN and (theirs > 0 or gains.of(deal, prices[-1])[1] > 0):
                joint[deal] = mine + theirs
        shortlist = sorted(joint, key=lambda deal: -joint[deal])[:_SHORTLIST]
        proposals = filter(None, (self._price(view, gains, deal, deals[deal]) for deal in shortlist))
        return max(islice(proposals, _COMPARED), default=None)

    def _purchase(self, view: View, gains: Gains, deal: Deal, prices: range) -> _Proposal | None:
        """A high price for the last streets of a group. Their owner may value cash more than the bot would."""
        refused, printed = len(self._refusals.premiums(view, deal)), printed_price(view, deal)
        if deal.gives or refused >= len(_KEPT) or not completed_group(view, deal):
            return None
        kept = max(_LEAST_GAIN, _KEPT[refused] * gains.of(deal, printed)[0])
        affordable = prices[: bisect_left(prices, -kept, key=lambda price: -gains.of(deal, price)[0])]
        if not affordable or affordable[-1] < _LEAST_MARKUP * printed:
            return None
        return _Proposal(kept, deal, affordable[-1])

    def _prices(self, view: View, yields: Yields, deal: Deal, funds: int) -> range:
        """The round sums that both can pay, that look fair, and that better any which were refused."""
        premiums, concession = self._refusals.premiums(view, deal), max(1, int(_CONCESSION * yields.unit))
        if len(premiums) >= len(_SHARES):
            return range(0)
        low = interest(view, deal.gives) - max(0, view.players[deal.partner].cash - int(yields.unit))
        if premiums or not without_makeweights(view, deal).gives:
            low = max(low, printed_price(view, deal) + max(premiums, default=0) + concession)
        step = 10 if yields.unit >= 100 else 1
        return range(-(-low // step) * step, min(funds - interest(view, deal.gets), price_limit(view, deal)) + 1, step)

    def _price(self, view: View, gains: Gains, deal: Deal, prices: range) -> _Proposal | None:
        """The next offer of this deal, if there is one from which both sides gain."""
        share = _SHARES[len(self._refusals.premiums(view, deal))]

        def excess(price: float) -> float:
            mine, theirs = gains.of(deal, price)
            return theirs - share * mine

        price = prices[bisect_left(prices, 0.0, hi=len(prices) - 1, key=excess)]
        mine, theirs = gains.of(deal, price)
        return _Proposal(mine, deal, price) if mine > _LEAST_GAIN and 0 < theirs < 2 * mine else None

    def _offer(self, view: View, proposal: _Proposal) -> Command | None:
        self._refusals.note_offer(view, proposal.deal, proposal.price)
        return offer if view.allows(offer := proposal.deal.offer(proposal.price)) else None


def _funds(view: View, spare: list[int], deal: Deal) -> int:
    return view.me.cash + finance.credit(view, _pledges(view, spare, deal))


def _pledges(view: View, spare: list[int], deal: Deal) -> list[int]:
    """The deeds that it would mortgage to pay for the deal, which it does only to complete a group."""
    group = completed_group(view, deal)
    return [deed for deed in spare if deed not in (*deal.gives, *group)] if group else []
