"""Listing what a player may do, so that nobody else needs to know a rule."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from rentier.rules import commands as c
from rentier.rules.commands import Command
from rentier.rules.engine import check, kinds_open_to
from rentier.rules.state import State
from rentier.rules.trade import partner_refusal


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
    bids = state.auction.allowed(seat) if state.auction else range(0)
    candidates: list[Command] = []
    for kind in kinds:
        if kind in state.rules.candidates:
            candidates += state.rules.candidates[kind](state, seat)
        elif issubclass(kind, c.OnSquare):
            candidates += map(kind, _squares_to_try(state, seat, kind))
        elif kind is c.Bid:
            candidates += map(c.Bid, bids[:1])
        elif kind is not c.Offer and kind is not c.Fine:
            candidates.append(kind())
    others = range(len(state.players)) if c.Offer in kinds else ()
    return Actions(
        commands=tuple(command for command in candidates if check(state, seat, command) is None),
        bids=bids,
        partners=tuple(other for other in others if partner_refusal(state, seat, other) is None),
    )


def _squares_to_try(state: State, seat: int, kind: Callable[[int], Command]) -> Iterable[int]:
    """Spares `check` the squares that plainly cannot pass it."""
    player = state.players[seat]
    if kind is c.Mortgage or kind is c.Redeem:
        return [deed for deed in player.deeds if state.mortgaged[deed] == (kind is c.Redeem)]
    return sorted(street for group in player.groups for street in group)
