"""Making and answering offers."""

from typing import NamedTuple

from rentier.bots.expert import finance
from rentier.bots.expert.deals import Deal, Gains, deals_with, interest, printed_price, without_makeweights
from rentier.bots.expert.evaluation import Evaluation
from rentier.bots.expert.pricing import zero_of
from rentier.bots.expert.refusals import Refusals
from rentier.bots.expert.yields import Yields
from rentier.bots.view import View
from rentier.rules.commands import Accept, Command, Mortgage

# The partner's gain as a share of the bot's own, in the first offer of a deal and after each refusal.
_SHARES = (0.02, 0.2, 0.5, 1.0)
# The bot's gain, as a share of the maker's, at which it accepts without haggling.
_FAIR_SHARE = 0.7
# The least rise in its chance of winning for which it troubles a rival.
_LEAST_GAIN = 0.015
# In typical prices: the least by which a refused offer is bettered, and the least profit on one that it accepts.
_CONCESSION, _MARGIN = 0.2, 0.05
# How many deals are priced in one search, and the game rounds between searches while no deed changes hands.
_SHORTLIST, _ROUNDS_BETWEEN_SEARCHES = 4, 3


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
        if is_short and (spare := _pledges(view, evaluation.yields, best.deal)):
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
        mine, theirs = gains.of(deal, price + _MARGIN * evaluation.yields.unit)
        if mine <= 0 or mine < _FAIR_SHARE * theirs:
            prices = self._prices(view, evaluation.yields, deal, view.me.cash)
            counter = self._price(view, gains, deal, prices) if prices and (deal.gives or deal.gets) else None
            if counter and counter.price < price and (command := self._offer(view, counter)):
                return command
            if mine <= 0 or mine < _FAIR_SHARE / 2 * theirs:
                return None
        self._refusals.note_trade(offer.maker)
        return Accept(offer.number)

    def _search(self, view: View, evaluation: Evaluation) -> _Proposal | None:
        yields, allowed = evaluation.yields, view.legal.partners
        rivals = [x for x in view.rivals if x.seat in allowed and self._refusals.may_approach(view, x.seat)]
        deals = {
            deal: prices
            for rival in rivals
            for deal in deals_with(view, rival)
            if (prices := self._prices(view, yields, deal, _funds(view, yields, deal)))
        }
        if not deals:
            return None
        gains, joint = Gains(view, evaluation), {}
        for deal, prices in deals.items():
            mine, theirs = gains.of(deal, max(prices[0], min(prices[-1], printed_price(view, deal))))
            if mine + theirs > _LEAST_GAIN:
                joint[deal] = mine + theirs
        shortlist = sorted(joint, key=lambda deal: -joint[deal])[:_SHORTLIST]
        return max(filter(None, (self._price(view, gains, deal, deals[deal]) for deal in shortlist)), default=None)

    def _prices(self, view: View, yields: Yields, deal: Deal, funds: int) -> range:
        """The round sums that both can pay, that look fair, and that better any which were refused."""
        premiums, concession = self._refusals.premiums(view, deal), max(1, int(_CONCESSION * yields.unit))
        if len(premiums) >= len(_SHARES):
            return range(0)
        low = interest(view, deal.gives) - max(0, view.players[deal.partner].cash - int(yields.unit))
        if premiums or not without_makeweights(view, deal).gives:
            low = max(low, printed_price(view, deal) + max(premiums, default=0) + concession)
        step = 10 if yields.unit >= 100 else 1
        return range(-(-low // step) * step, funds - interest(view, deal.gets) + 1, step)

    def _price(self, view: View, gains: Gains, deal: Deal, prices: range) -> _Proposal | None:
        """The next offer of this deal, if there is one from which both sides gain."""
        share = _SHARES[len(self._refusals.premiums(view, deal))]

        def excess(price: float) -> float:
            mine, theirs = gains.of(deal, price)
            return theirs - share * mine

        price = -int(-zero_of(excess, prices[0], prices[-1]) // prices.step) * prices.step
        mine, theirs = gains.of(deal, price)
        return (
            _Proposal(mine, deal, price)
            if mine > _LEAST_GAIN and min(0, 2 * _SHARES[0] * mine) < theirs < 2 * mine
            else None
        )

    def _offer(self, view: View, proposal: _Proposal) -> Command | None:
        if not view.allows(offer := proposal.deal.offer(proposal.price)):
            return None
        self._refusals.note_offer(view, proposal.deal, proposal.price)
        return offer


def _funds(view: View, yields: Yields, deal: Deal) -> int:
    return view.me.cash + finance.credit(view, _pledges(view, yields, deal))


def _pledges(view: View, yields: Yields, deal: Deal) -> list[int]:
    """The deeds that it would mortgage to pay for the deal, which it does only to complete a group."""
    mine = {*view.me.deeds, *deal.gets}
    completed = [view.group(x) for x in deal.gets if view.squares[x].kind == "street" and mine >= set(view.group(x))]
    return finance.spare_deeds(view, yields, (*deal.gives, *completed[0])) if completed else []
