"""Each player's chance of winning, as a function of a position."""

from collections.abc import Mapping, Sequence
from math import fsum, sqrt
from operator import mul
from typing import NamedTuple

from rentier.bots.expert.estate import Estate, Estates
from rentier.bots.expert.weights import WEIGHTS
from rentier.bots.expert.yields import Yields, best_promise, yields_of
from rentier.rules.position import Position
from rentier.rules.presets import HOSTED_MAX_ROUNDS

# More of any feature is better, so no weight is negative.
FEATURES = (
    *("means", "root_of_means", "equity", "buildings", "free_of_loans", "loose_rent", "safety", "final_worth"),
    *("rent_now", "rent_soon", "rent_later", "rent_share_now", "rent_share_soon", "rent_share_later"),
    *("whole_groups", "one_to_buy", "more_to_buy", "one_to_trade", "more_to_trade"),
    *("funded_prospects", "funded_groups", "wanted_deeds", "swaps"),
)
# The game rounds from now until soon, and from then until later.
_SOON, _LATER = 4, 10
# Rents count for half when this many game rounds are left.
_SHORT_GAME = 8
# Of each salary, the part that jail and taxes leave.
_NET_SALARY = 0.75
# In typical prices: the means with which a player can make half use of a group.
_HALF_FUNDS = 5


class Holding(NamedTuple):
    cash: float
    deeds: tuple[int, ...]


Holdings = dict[int, Holding]
"""By seat, for the players who are still in."""


def winning_chances(position: Position) -> list[float]:
    """By seat. It knows editions with no mechanics of their own, and takes no account of an open debt or auction."""
    if position.outcome:
        return [float(player.seat == position.outcome.ranking[0]) for player in position.players]
    evaluation = Evaluation(position)
    chances = evaluation.chances(evaluation.holdings)
    return [chances.get(player.seat, 0.0) for player in position.players]


def rounds_left(position: Position) -> int:
    if position.time_up:
        return 0
    limit = position.options.max_rounds
    return limit - position.round if limit else HOSTED_MAX_ROUNDS


class Evaluation:
    """Judges a position, and those that differ from it only in who has which cash and deeds.

    `selling` is a deed of the bank's that will have an owner in each of them.
    """

    def __init__(
        self,
        position: Position,
        weights: Mapping[str, float] = WEIGHTS,
        yields: Yields | None = None,
        selling: int | None = None,
    ) -> None:
        if position.edition.mechanics:
            raise ValueError(f"The evaluation does not know the mechanics of the edition {position.edition.name}.")
        self.yields = yields or yields_of(position.edition, position.options.houses_per_hotel)
        self.holdings = {each.seat: Holding(each.cash, each.deeds) for each in position.players if not each.out}
        self._position, self._weights = position, [weights[name] for name in FEATURES]
        self._estates = Estates(position, self.yields, selling)
        self._left = rounds_left(position)
        self._income = position.options.salary * self.yields.laps * _NET_SALARY

    def chances(self, holdings: Holdings) -> dict[int, float]:
        scores = [fsum(map(mul, self._weights, row)) for row in self.features(holdings)]
        best = max(scores)
        odds = [_decay(best - score) for score in scores]
        total = fsum(odds)
        return {seat: each / total for seat, each in zip(holdings, odds, strict=True)}

    def features(self, holdings: Holdings) -> list[Sequence[float]]:
        """The `FEATURES` of each player. Each is a ratio, so it means the same in any edition's money."""
        count, unit, left = len(holdings), self.yields.unit, self._left
        players = [(cash, self._estates.of(deeds)) for cash, deeds in holdings.values()]
        now, soon, later = self._project(players)
        all_now, all_soon, all_later = fsum(now), fsum(soon), fsum(later)
        wealth = fsum([cash + x.means + x.equity + x.buildings / 2 for cash, x in players]) / count + unit
        future = left / (left + _SHORT_GAME)
        per_flow, floor = future * count * _LATER / wealth, unit / 5
        per_promise = future / (floor + fsum([x.whole for _, x in players]))
        rows: list[Sequence[float]] = []
        for (cash, x), first, second, third in zip(players, now, soon, later, strict=True):
            means, danger = max(0.0, cash + x.means), (all_now - first) * _LATER
            funds, (wanted, swap) = means / (means + _HALF_FUNDS * unit), self._openings(x, players)
            worth = cash + x.means + x.equity + x.buildings / 2 + count * first * min(left, 2 * _LATER)
            rows.append((
                means / wealth, sqrt(means / wealth), x.equity / wealth, x.buildings / wealth, -x.loans / wealth,
                x.loose_flow * per_flow, -future * danger / (danger + means + unit), worth / (unit * (1 + left)),
                first * per_flow, second * per_flow, third * per_flow,
                future * first / (floor + all_now), future * second / (floor + all_soon),
                future * third / (floor + all_later),
                x.whole * per_promise, x.one_to_buy * per_promise, x.more_to_buy * per_promise,
                x.one_to_trade * per_promise, x.more_to_trade * per_promise,
                funds * (x.one_to_buy + x.one_to_trade + swap) * per_promise, funds * x.whole * per_promise,
                wanted * per_promise, swap * per_promise,
            ))  # fmt: skip
        return rows

    def _project(self, players: list[tuple[float, Estate]]) -> list[list[float]]:
        """Everybody's flow now, soon and later, if all put what they have and earn into buildings."""
        count, income = len(players), self._income
        budgets = [cash + estate.credit for cash, estate in players]
        flows = [[x.loose_flow + x.curve.at(cash + x.credit) for cash, x in players]]
        for rounds in (_SOON, _LATER):
            net, after = income - fsum(flows[-1]), []
            for index, flow in enumerate(flows[-1]):
                budgets[index] += rounds * (net + count * flow)
                estate = players[index][1]
                after.append(estate.loose_flow + estate.curve.at(budgets[index]))
            flows.append(after)
        return flows

    def _openings(self, mine: Estate, players: list[tuple[float, Estate]]) -> tuple[float, float]:
        """The promise of the groups that rivals need this player for, and of the best that a swap would bring."""
        wanted, swaps = 0.0, 0
        for _, theirs in players:
            if (gives := mine.has_one & theirs.lacks_one) and theirs is not mine:
                wanted += best_promise(self.yields, gives)
                if (gives | (gets := mine.lacks_one & theirs.has_one)).bit_count() > 1:
                    swaps |= gets
        return wanted, best_promise(self.yields, swaps) if swaps else 0


def _decay(gap: float) -> float:
    """Nearly e to the power of minus `gap`."""
    value = 1 / (1 + gap / 64 + gap * gap / 8192)
    for _ in range(6):
        value *= value
    return value
