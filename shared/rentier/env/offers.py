"""The offers that are actions: one deed for cash, or one deed for another.

There are too many to check one by one at each step. So a set of offers is an integer with a bit for each, and the legal
ones are found by intersecting sets. A test compares the result with the rules' own check.
"""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import compress, permutations
from typing import NamedTuple

from rentier.rules.commands import Bundle, Offer
from rentier.rules.state import State
from rentier.rules.steps import Debt

PRICES_PERCENT = (50, 100, 150, 250)  # of the deed's printed price


class Terms(NamedTuple):
    name: str
    give: int | None
    get: int | None
    pay: int  # negative in a sale
    rival: int = 0  # in a sale, how many seats after the maker the buyer sits


class _Costs:
    """Finds the offers that cost no more than a sum."""

    def __init__(self, costs: Iterable[int]) -> None:
        by_cost: dict[int, int] = {}
        for number, cost in enumerate(costs):
            by_cost[cost] = by_cost.get(cost, 0) | 1 << number
        self._costs, self._sets = sorted(by_cost), [0]
        for cost in self._costs:
            self._sets.append(self._sets[-1] | by_cost[cost])

    def at_most(self, amount: int) -> int:
        return self._sets[bisect_right(self._costs, amount)]


class OfferSet:
    """`blank` is a game of the edition that has not started."""

    def __init__(self, blank: State, players: int) -> None:
        self.terms = terms = _all_terms(blank, players)
        self._giving, self._getting, self._to = [0] * blank.board.size, [0] * blank.board.size, [0] * players
        self._purchases = 0
        for number, each in enumerate(terms):
            if each.give is None:
                self._purchases |= 1 << number
            else:
                self._giving[each.give] |= 1 << number
            if each.get is None:
                self._to[each.rival] |= 1 << number
            else:
                self._getting[each.get] |= 1 << number
        self._sales = sum(self._to)
        interest = _interest_by_deed(blank)
        self._maker_pays = _Costs(each.pay for each in terms)
        self._maker_pays_with_interest = _Costs(each.pay + interest[each.get] for each in terms)
        self._taker_pays = _Costs(-each.pay for each in terms)
        self._taker_pays_with_interest = _Costs(interest[each.give] - each.pay for each in terms)

    def legal(self, state: State, seat: int, partners: Sequence[int]) -> int:
        players, mortgaged, giving, getting = state.players, state.mortgaged, self._giving, self._getting
        me, debt = players[seat], state.top(Debt)
        given = given_clear = self._purchases
        for deed in me.deeds:
            given |= giving[deed]
            if not mortgaged[deed]:
                given_clear |= giving[deed]
        found, got_clear = 0, self._sales
        for partner in partners:
            rival, theirs = players[partner], self._to[(partner - seat) % len(players)]
            for deed in rival.deeds:
                theirs |= getting[deed]
                if not mortgaged[deed]:
                    got_clear |= getting[deed]
            cash = rival.cash
            found |= theirs & (
                self._taker_pays.at_most(cash) & given_clear | self._taker_pays_with_interest.at_most(cash)
            )
        cash = me.cash
        found &= given & (self._maker_pays.at_most(cash) & got_clear | self._maker_pays_with_interest.at_most(cash))
        if found and any(state.level):
            for deed in {deed for group in compress(state.board.group, state.level) for deed in group}:
                found &= ~(giving[deed] | getting[deed])
        return found if debt is None else found & self._in_debt(state, seat, debt)

    def _in_debt(self, state: State, seat: int, debt: Debt) -> int:
        """The sales that leave the debtor able to pay (R28)."""
        found, me = 0, state.players[seat]
        for deed in me.deeds if debt.debtor == seat else ():
            means = me.cash + state.rules.credit(state, seat, [other for other in me.deeds if other != deed])
            found |= self._giving[deed] & self._maker_pays.at_most(means - debt.amount)
        return found & self._sales

    def command(self, state: State, seat: int, number: int) -> Offer:
        _, give, get, pay, rival = self.terms[number]
        to = (seat + rival) % len(state.players) if get is None else state.owner[get]
        return _offer(to, give, get, pay)

    def nearest(self, state: State, seat: int, offer: Offer, legal: int) -> int | None:
        """Of the `legal` offers of the same deeds to the same rival, the one that is closest in cash."""
        give, get = offer.give, offer.get
        if give.cards or get.cards or len(give.deeds) > 1 or len(get.deeds) > 1:
            return None
        legal &= self._giving[give.deeds[0]] if give.deeds else self._purchases
        legal &= self._getting[get.deeds[0]] if get.deeds else self._to[(offer.to - seat) % len(state.players)]
        numbers = [number for number in range(legal.bit_length()) if legal >> number & 1]
        return min(numbers, key=lambda number: abs(self.terms[number].pay - give.cash + get.cash), default=None)


@lru_cache(maxsize=8192)  # an offer is slow to make, and never changes
def _offer(to: int, give: int | None, get: int | None, pay: int) -> Offer:
    return Offer(to, _bundle(give, pay), _bundle(get, -pay))


def _bundle(deed: int | None, cash: int) -> Bundle:
    return Bundle(() if deed is None else (deed,), 0, max(cash, 0))


def _all_terms(blank: State, players: int) -> list[Terms]:
    deeds, squares = blank.board.deeds, blank.board.squares
    prices = [(deed, percent, squares[deed].price * percent // 100) for deed in deeds for percent in PRICES_PERCENT]
    terms = [Terms(f"offer {percent}% for {deed}", None, deed, price) for deed, percent, price in prices]
    terms += [
        Terms(f"offer {deed} to +{rival} for {percent}%", deed, None, -price, rival)
        for rival in range(1, players)
        for deed, percent, price in prices
    ]
    return terms + [Terms(f"offer {give} for {get}", give, get, 0) for give, get in permutations(deeds, 2)]


def _interest_by_deed(blank: State) -> dict[int | None, int]:
    """What is due on receiving each deed, if it is mortgaged (R27)."""
    state = blank.copy()
    state.mortgaged = [True] * state.board.size
    interest: dict[int | None, int] = {deed: state.rules.interest_on(state, [deed]) for deed in state.board.deeds}
    return interest | {None: 0}
