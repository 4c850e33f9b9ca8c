"""Building, mortgaging and redeeming. A *return* is the rent that one unit of cash earns in a game round."""

from collections.abc import Container
from math import fsum

from rentier.bots.expert.evaluation import rounds_left
from rentier.bots.expert.yields import THROWS_PER_TURN, Group, Yields, rent_at
from rentier.bots.view import View
from rentier.rules.commands import Build, Command, Mortgage, Redeem, Sell, SellGroup

# How much the chance of having to sell a new house counts against its return.
_CAUTION = 1.0
# A loan's interest is spread over this many game rounds.
_LOAN_ROUNDS = 10
# A deed is redeemed only if the chance of needing that cash in the next turn is less than this.
_IDLE_RISK = 0.05


def improvement(view: View, yields: Yields) -> Command | None:
    """The next step towards the building that pays best, or else a redemption out of idle cash."""
    me = view.me
    groups = [yields.group_of[deeds[0]] for deeds in me.groups]
    returns = {group: _building_return(view, group) for group in groups if _may_grow(view, yields, group)}
    for group in sorted(returns, key=lambda group: -returns[group]):
        if returns[group] > 0 and (step := _step_towards_building(view, yields, group, returns[group])):
            return step
    return redemption(view, yields, me.deeds, max(returns.values(), default=0))


def redemption(view: View, yields: Yields, deeds: tuple[int, ...], better_return: float = 0) -> Command | None:
    if not (mortgaged := list(filter(view.is_mortgaged, deeds))):
        return None
    deed = max(mortgaged, key=lambda deed: _deed_return(view, yields, deed))
    earns, left = _deed_return(view, yields, deed), view.me.cash - view.redemption_price(deed)
    repays = earns * rounds_left(view) * 100 > view.edition.interest_percent
    # While there are deeds to buy, some cash is kept for them.
    float_ = yields.unit if any(view.owner(other) is None for other in yields.group_of) else 0
    is_idle = left >= float_ and earns > better_return and risk(view, yields, left) < _IDLE_RISK
    return Redeem(deed) if repays and is_idle and view.allows(Redeem(deed)) else None


def spare_deeds(view: View, yields: Yields, kept: Container[int] = ()) -> list[int]:
    """Those that can be mortgaged without spoiling a built group, the least missed first."""
    deeds = (deed for deed in view.me.deeds if not view.is_mortgaged(deed) and deed not in kept)
    bare = [deed for deed in deeds if not any(map(view.buildings, view.group(deed)))]
    return sorted(bare, key=lambda deed: _deed_return(view, yields, deed))


def credit(view: View, deeds: list[int]) -> int:
    return sum(view.squares[deed].mortgage for deed in deeds)


def raise_cash(view: View, yields: Yields) -> Command | None:
    """Mortgages before it sells, and sells the building that earns least for its price."""
    if spare := spare_deeds(view, yields):
        return Mortgage(spare[0])
    built = [deed for deed in view.me.deeds if view.buildings(deed)]
    sales = [deed for deed in built if view.allows(Sell(deed))]
    if sales:
        return Sell(min(sales, key=lambda deed: _rise(view, yields, deed, view.buildings(deed) - 1)))
    return SellGroup(min(built, key=view.rent)) if built else None


def best_site(view: View, yields: Yields, sites: list[int]) -> int:
    return max(sites, key=lambda site: _rise(view, yields, site, view.buildings(site)))


def building_bid(view: View, yields: Yields) -> int:
    """A scarce building is worth its price, and half of the rent that it earns while a loan would run."""
    if not (sites := view.sites):
        return 0
    site = best_site(view, yields, sites)
    earns = len(view.rivals) * _rise(view, yields, site, view.buildings(site))
    return int(view.squares[site].house_price * (1 + earns * min(_LOAN_ROUNDS, rounds_left(view)) / 2))


def risk(view: View, yields: Yields, cash: float) -> float:
    """About the chance that the next turn costs more than this cash."""
    me = view.me
    ends = yields.throws[me.at].items()
    chance = fsum(odds for end, odds in ends if view.owner(end) != me.seat and _charge(view, end) > cash)
    return chance * (0.25 if me.jailed else THROWS_PER_TURN)


def _charge(view: View, square: int) -> int:
    return view.squares[square].tax if view.owner(square) is None else view.rent(square)


def _step_towards_building(view: View, yields: Yields, group: Group, earns: float) -> Command | None:
    mortgaged = list(filter(view.is_mortgaged, group.deeds))
    cost = group.house_price + sum(map(view.redemption_price, mortgaged))
    spare = spare_deeds(view, yields, group.deeds)
    interest = view.edition.interest_percent / 100 / max(1, min(_LOAN_ROUNDS, rounds_left(view)))
    cheap = [deed for deed in spare if _deed_return(view, yields, deed) + interest < earns]
    cash, sites = view.me.cash, [site for site in view.sites if site in group.deeds]
    if cost > cash + credit(view, cheap) or not (sites or mortgaged):
        return None
    if _CAUTION * risk(view, yields, cash + credit(view, spare) - cost) > _next_round_return(
        view, yields, group, earns
    ):
        return None
    if cost > cash:
        return Mortgage(cheap[0])
    return Redeem(mortgaged[0]) if mortgaged else Build(best_site(view, yields, sites))


def _next_round_return(view: View, yields: Yields, group: Group, earns: float) -> float:
    """Waiting loses only the next round's rent, which depends on where the rivals stand."""
    usual = len(view.rivals) * fsum(yields.visits[deed] for deed in group.deeds)
    coming = fsum(yields.throws[rival.at].get(deed, 0) for rival in view.rivals for deed in group.deeds)
    return earns * (0.25 + 0.75 * coming / usual) if usual else 0


def _may_grow(view: View, yields: Yields, group: Group) -> bool:
    """A hotel gives houses back, so none is built while that would end a shortage for the rivals."""
    pieces = sum(map(view.buildings, group.deeds))
    if pieces < group.houses:
        return view.bank_houses > 0
    if pieces == len(group.built) - 1 or not view.bank_hotels:
        return False
    theirs = [yields.group_of[deeds[0]] for rival in view.rivals for deeds in rival.groups]
    wanted = sum(max(0, other.best_pieces - sum(map(view.buildings, other.deeds))) for other in theirs)
    return wanted <= view.bank_houses or view.bank_houses > 2 * group.houses


def _building_return(view: View, group: Group) -> float:
    """The mean return of the pieces up to the group's best number, or of the next one after that."""
    pieces = sum(map(view.buildings, group.deeds))
    goal = max(group.best_pieces, pieces + 1)
    cost = (goal - pieces) * group.house_price + sum(map(view.redemption_price, filter(view.is_mortgaged, group.deeds)))
    return len(view.rivals) * (group.built[goal] - group.built[pieces]) / cost


def _rise(view: View, yields: Yields, street: int, level: int) -> float:
    """The flow that the piece above this level adds, for each unit of its price."""
    printed, per_hotel = view.squares[street], view.options.houses_per_hotel
    rise = rent_at(printed, level + 1, per_hotel) - rent_at(printed, level, per_hotel)
    return yields.visits[street] * rise / max(1, printed.house_price)


def _deed_return(view: View, yields: Yields, deed: int) -> float:
    group, me = yields.group_of[deed], view.me
    if group.deeds in me.groups:
        flow = group.built[0] / len(group.deeds)
    else:
        flow = group.loose[sum(other in me.deeds for other in group.deeds)]
    return len(view.rivals) * flow / max(1, view.squares[deed].mortgage)
