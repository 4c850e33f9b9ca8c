"""The trades that are worth a look, and what each does to both sides' chances."""

from collections.abc import Iterator
from typing import NamedTuple

from rentier.bots.expert.evaluation import Evaluation, Holding
from rentier.bots.view import View
from rentier.rules.commands import Bundle, Offer
from rentier.rules.position import Player

Deeds = tuple[int, ...]

# A multiple of the printed price. The evaluation knows little of players who are far ahead, and might refuse even this.
_WINDFALL = 6
# The most that it pays, as multiples of printed prices: for any deed, and on top of that for a group made whole.
_MOST_FOR_A_DEED, _MOST_FOR_A_GROUP = 2, 4


class Deal(NamedTuple):
    """The deeds of a trade. Its *price* is the cash that the bot adds, or if negative, the cash that it gets."""

    partner: int
    gives: Deeds
    gets: Deeds

    def offer(self, price: int) -> Offer:
        return Offer(self.partner, Bundle(self.gives, cash=max(price, 0)), Bundle(self.gets, cash=max(-price, 0)))


class Gains:
    """Measures deals against the position as it stands."""

    def __init__(self, view: View, evaluation: Evaluation) -> None:
        self._view, self._evaluation = view, evaluation
        self._before = evaluation.chances(evaluation.holdings)

    def of(self, deal: Deal, price: float) -> tuple[float, float]:
        """What the bot and its partner each add to their chance of winning."""
        me, partner, holdings = self._view.me.seat, deal.partner, self._evaluation.holdings
        changed = {
            me: self._after(holdings[me], deal.gives, deal.gets, -price),
            partner: self._after(holdings[partner], deal.gets, deal.gives, price),
        }
        after = self._evaluation.chances(holdings | changed)
        return after[me] - self._before[me], after[partner] - self._before[partner]

    def _after(self, holding: Holding, gives: Deeds, gets: Deeds, cash: float) -> Holding:
        kept = [deed for deed in holding.deeds if deed not in gives]
        return Holding(holding.cash + cash - interest(self._view, gets), (*kept, *gets))


def interest(view: View, deeds: Deeds) -> int:
    """What it costs to receive these deeds (R27)."""
    return sum([view.redemption_price(deed) - view.squares[deed].mortgage for deed in deeds if view.is_mortgaged(deed)])


def printed_price(view: View, deal: Deal) -> int:
    """The price at which the partner breaks even, by the figures on the deeds."""
    return _face_value(view, deal.gets) - _face_value(view, deal.gives) + interest(view, deal.gives)


def completed_group(view: View, deal: Deal) -> Deeds:
    """A colour group that the deal would make whole for the bot, if there is one."""
    mine = {*view.me.deeds, *deal.gets}
    return next((view.group(x) for x in deal.gets if view.squares[x].kind == "street" and mine >= {*view.group(x)}), ())


def price_limit(view: View, deal: Deal) -> int:
    """The highest price by the printed figures alone, which holds even where the evaluation is wrong.

    It asks a group's whole price on top of the deeds' for breaking one of its own, and for completing the partner's.
    """
    mine, theirs = {*view.me.deeds}, {*view.players[deal.partner].deeds}
    mine_after, theirs_after = (mine | {*deal.gets}) - {*deal.gives}, (theirs | {*deal.gives}) - {*deal.gets}
    gained = _MOST_FOR_A_DEED * _face_value(view, deal.gets) + _MOST_FOR_A_GROUP * _groups(view, deal.gets, mine_after)
    lost = _face_value(view, deal.gives) + _groups(view, deal.gives, mine) + _groups(view, deal.gives, theirs_after)
    return gained - lost - interest(view, deal.gets)


def is_gift(deal: Deal, price: float) -> bool:
    return not deal.gives and price <= 0


def is_windfall(view: View, deal: Deal, price: float) -> bool:
    """Whether it is paid a great deal for deeds of groups in which neither side has any other."""
    sides = (view.me.seat, deal.partner)
    is_idle = all(view.owner(other) not in sides for deed in deal.gives for other in view.group(deed) if other != deed)
    return (
        is_idle and -price - interest(view, deal.gets) >= _WINDFALL * sum(view.squares[x].price for x in deal.gives) > 0
    )


def without_makeweights(view: View, deal: Deal) -> Deal:
    """A makeweight is a deed of a group in which the partner has nothing."""
    wanted = [deed for deed in deal.gives if any(view.owner(other) == deal.partner for other in view.group(deed))]
    return Deal(deal.partner, tuple(wanted), deal.gets) if wanted or deal.gets else deal


def deals_with(view: View, partner: Player) -> Iterator[Deal]:
    """Each brings more of a group into one hand. The bot may add makeweights, to complete a group."""
    mine, theirs = _by_group(view, view.me), _by_group(view, partner)
    shared = [group for group in mine if group in theirs]
    odd = [deeds for group, deeds in mine.items() if group not in theirs and len(deeds) == 1 < len(group)]
    for group in shared:
        yield Deal(partner.seat, (), theirs[group])
        yield Deal(partner.seat, mine[group], ())
        others = [mine[other] for other in shared if other != group]
        for gives in others:
            yield Deal(partner.seat, gives, theirs[group])
        if len(mine[group]) + len(theirs[group]) == len(group):
            for gives in dict.fromkeys((*odd, sum(odd[:2], ()), sum(odd[:3], ()))):
                if gives:
                    yield Deal(partner.seat, gives, theirs[group])


def _groups(view: View, deeds: Deeds, held: set[int]) -> int:
    """The printed price of those of the deeds' colour groups that are whole in `held`."""
    groups = {view.group(deed) for deed in deeds if view.squares[deed].kind == "street"}
    return sum(view.squares[street].price for group in groups if held.issuperset(group) for street in group)


def _face_value(view: View, deeds: Deeds) -> int:
    return sum(view.squares[deed].price - view.squares[deed].mortgage * view.is_mortgaged(deed) for deed in deeds)


def _by_group(view: View, player: Player) -> dict[Deeds, Deeds]:
    held: dict[Deeds, Deeds] = {}
    for deed in player.deeds:
        group = view.group(deed)
        held[group] = (*held.get(group, ()), deed)
    return held
