"""Estimates what deeds and trades are worth, from the edition's prices and rents."""

from collections.abc import Collection

from rentier.rules.events import OfferMade
from rentier.rules.mechanics.districts.sites import blocks_on
from rentier.rules.pieces import slots_filled
from rentier.rules.state import State
from rentier.rules.wealth import means

# Players disagree about what a group is worth, so a trade is judged by each of these multiples of its potential.
_VALUATIONS = (0.7, 1.0, 1.5)
_HOUSES_THAT_PAY_BEST = 3
_ONE_STREET_SHORT = 0.12
# Getting less than this share of what the other side gains is more than hard bargaining.
_LEAST_FAIR_SHARE = 0.5


def typical_price(state: State) -> float:
    """The mean price of a deed. Every threshold is a multiple of it."""
    deeds = state.board.deeds
    return sum(state.board.squares[deed].price for deed in deeds) / len(deeds) if deeds else 1.0


def is_near_the_goal(state: State, seat: int) -> bool:
    """Whether one more salary could win a race to a sum of cash, so that none of their cash is spare."""
    is_a_race = "first_to" in state.edition.mechanics
    return is_a_race and means(state, seat) + state.rules.salary(state, seat) >= state.edition.winning_cash


def deed_value(state: State, seat: int, deed: int) -> float:
    """What getting it would add to this player's holdings."""
    if slots := state.board.squares[deed].slots:
        fills_the_tower = slots_filled(state, seat) + slots >= state.edition.tower_slots
        return max(_face(state, [deed]), state.players[seat].cash * fills_the_tower)
    return _face(state, [deed]) + _potential_gained(state, seat, [deed], ())


def lopsidedness(state: State, offer: OfferMade) -> float:
    """The cash that would even the trade out: above 0 if the maker is owed it, and below 0 if the taker is.

    It is 0 if the trade is fair by any of the valuations, and otherwise the least that they ask.
    """
    give, get = offer.give, offer.get
    cards = (give.cards - get.cards) * state.options.jail_fine / 2
    face = _face(state, give.deeds) - _face(state, get.deeds) + give.cash - get.cash + cards
    makers = _potential_gained(state, offer.maker, get.deeds, give.deeds)
    takers = _potential_gained(state, offer.taker, give.deeds, get.deeds)
    gains = [(makers * valuation - face, takers * valuation + face) for valuation in _VALUATIONS]
    return min(_owed(maker, taker) for maker, taker in gains) - min(_owed(taker, maker) for maker, taker in gains)


def _owed(own_gain: float, others_gain: float) -> float:
    return (others_gain - own_gain) / 2 if others_gain > 0 and own_gain < others_gain * _LEAST_FAIR_SHARE else 0.0


def _face(state: State, deeds: Collection[int]) -> int:
    """A district counts with the blocks on it, at the price of residential ones."""
    squares, city = state.board.squares, state.city
    loans = sum(city.loans.get(deed, squares[deed].mortgage) for deed in deeds if state.mortgaged[deed])
    return sum(squares[deed].price + blocks_on(state, deed) * squares[deed].house_price for deed in deeds) - loans


def _potential_gained(state: State, seat: int, gets: Collection[int], gives: Collection[int]) -> float:
    before = set(state.players[seat].deeds)
    after = before.union(gets).difference(gives)
    groups = {state.board.group[deed] for deed in (*gets, *gives)}
    return sum(_potential(state, seat, group, after) - _potential(state, seat, group, before) for group in groups)


def _potential(state: State, seat: int, group: tuple[int, ...], deeds: set[int]) -> float:
    """What holding these deeds of a group is worth above their prices: one visit to each, once it is built up."""
    squares, held = state.board.squares, len(deeds.intersection(group))
    kind = squares[group[0]].kind
    if not held or kind == "utility":
        return 0.0
    if side := state.players[seat].side:  # only a monopolist gains from holding several
        rents = squares[group[0]].monopolist_rents
        return held * rents[held - 1 if kind == "station" else -1] if side == "monopolist" and held > 1 else 0.0
    if kind == "station":
        return held * squares[group[0]].rents[held - 1]
    built_up = sum(squares[deed].rents[: _HOUSES_THAT_PAY_BEST + 1][-1] for deed in group)
    return built_up * {0: 1.0, 1: _ONE_STREET_SHORT}.get(len(group) - held, 0.0)
