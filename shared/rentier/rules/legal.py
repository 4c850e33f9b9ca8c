"""Listing what a player may do, so that nobody else needs to know a rule."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from itertools import repeat

from rentier.rules import commands as c
from rentier.rules.commands import Command
from rentier.rules.engine import kinds_open_to
from rentier.rules.state import State
from rentier.rules.trade import OFFERS_PER_TURN, partner_refusal
from rentier.rules.wealth import group_is_built

_IN_JAIL = (c.Bail, c.UseCard)


@dataclass(frozen=True, slots=True)
class Actions:
    """All that one player may do now.

    `commands` are ready to play. Bids and offers are too many to list: it holds only the lowest bid, `bids` has
    every amount, and `partners` has the seats that may be sent an offer.
    """

    commands: tuple[Command, ...]
    bids: range
    partners: tuple[int, ...]


def legal_actions(state: State, seat: int) -> Actions:
    kinds = kinds_open_to(state, seat)
    return Actions(
        commands=tuple([command for kind in kinds for command in _legal_commands(state, seat, kind)]),
        bids=state.auction.allowed(seat) if state.auction else range(0),
        partners=_partners(state, seat) if c.Offer in kinds else (),
    )


def can_give(state: State, seat: int, kinds: Iterable[type[Command]]) -> bool:
    """Whether a command of one of these kinds is legal. An offer takes a partner, and something to trade."""
    open_kinds = kinds_open_to(state, seat)
    for kind in kinds:
        if kind in open_kinds and (_can_trade(state, seat) if kind is c.Offer else _legal_commands(state, seat, kind)):
            return True
    return False


def _legal_commands(state: State, seat: int, kind: type[Command]) -> list[Command]:
    """For a kind that is open to the seat."""
    candidates: Iterable[Command]
    if kind in state.rules.candidates:
        candidates = state.rules.candidates[kind](state, seat)
    elif issubclass(kind, c.OnSquare):
        if not (squares := _squares_to_try(state, seat, kind)):
            return []
        candidates = map(_command, repeat(kind), squares)
    elif kind is c.Bid:
        candidates = map(c.Bid, state.auction.allowed(seat)[:1] if state.auction else ())
    elif kind is c.Offer or kind is c.Fine or (kind in _IN_JAIL and not state.players[seat].jailed):
        return []
    else:
        candidates = (_command(kind),)
    rule = state.rules.rulings[kind].check
    return [command for command in candidates if rule is None or rule(state, seat, command) is None]


def _make(kind: Callable[..., Command], *square: int) -> Command:
    return kind(*square)


# A command never changes, and is slower to make than to check.
_command: Callable[..., Command] = cache(_make)


def _partners(state: State, seat: int) -> tuple[int, ...]:
    if state.players[seat].offers_made >= OFFERS_PER_TURN:
        return ()
    others = state.seats_from(0)
    return tuple([other for other in others if other != seat and partner_refusal(state, seat, other) is None])


def _can_trade(state: State, seat: int) -> bool:
    partners = _partners(state, seat)
    holders = [state.players[each] for each in (seat, *partners)] if partners else []
    return any(player.cards or any(state.rules.is_tradable(state, x) for x in player.deeds) for player in holders)


def _squares_to_try(state: State, seat: int, kind: Callable[[int], Command]) -> list[int]:
    """Spares the rule the squares that plainly cannot pass it."""
    player = state.players[seat]
    if kind is c.Mortgage:
        return [deed for deed in player.deeds if not state.mortgaged[deed]]
    if kind is c.Redeem:
        price = state.rules.redemption_price
        return [deed for deed in player.deeds if state.mortgaged[deed] and price(state, deed) <= player.cash]
    if not player.groups:
        return []
    if kind is c.Build:
        return state.rules.sites(state, seat)
    streets = sorted([street for group in player.groups for street in group])
    if kind is c.SellGroup:
        return [street for street in streets if group_is_built(state, street)]
    return [street for street in streets if state.level[street]] if kind is c.Sell else streets
