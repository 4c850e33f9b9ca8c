"""The way in to every rule: who may give which command when, and which ruling then takes it."""

from collections.abc import Callable
from typing import Any

from rentier.rules import auction, bankruptcy, buildings, jail, mortgage, purchase, shortage, trade, turn
from rentier.rules import commands as c
from rentier.rules.chance import Chance
from rentier.rules.commands import HOST, VERBS, Command
from rentier.rules.events import Event, TurnBegan
from rentier.rules.evolve import emit
from rentier.rules.flow import advance
from rentier.rules.refusals import Code, Refusal
from rentier.rules.state import State, Waiting

_RAISE = (c.Mortgage, c.Sell, c.SellGroup)
_BETWEEN_TURNS = (*_RAISE, c.Build, c.Redeem, c.Offer)

# What the player who is awaited may do. Anyone may also resign.
_ALLOWED: dict[Waiting, tuple[type[Command], ...]] = {
    "roll": (c.Roll, c.Bail, c.UseCard, *_BETWEEN_TURNS),
    "buy": (c.Buy, c.Decline, *_RAISE, c.Offer),
    "auction": (c.Bid, c.Pass),
    "place": (c.Build,),
    "debt": (c.Bankrupt, *_RAISE, c.Offer),
    "offer": (c.Accept, c.Reject, c.Offer),
    "mortgages": (c.Redeem, c.Keep, *_RAISE),
    "end": (c.End, *_BETWEEN_TURNS),
    "over": (),
}

_Check = Callable[[State, int, Any], Refusal | None]
_Act = Callable[[State, int, Any, Chance], None]
_RULINGS: dict[type[Command], tuple[_Check | None, _Act]] = {
    c.Roll: (None, turn.roll),
    c.End: (None, turn.end),
    c.Bail: (jail.bail_refusal, jail.bail),
    c.UseCard: (jail.card_refusal, jail.use_card),
    c.Buy: (purchase.buy_refusal, purchase.buy),
    c.Decline: (None, purchase.decline),
    c.Bid: (auction.answer_refusal, auction.answer),
    c.Pass: (auction.answer_refusal, auction.answer),
    c.CloseAuction: (auction.close_refusal, auction.close),
    c.Build: (shortage.build_refusal, shortage.build),
    c.Sell: (buildings.sell_refusal, buildings.sell),
    c.SellGroup: (buildings.sell_group_refusal, buildings.sell_group),
    c.Mortgage: (mortgage.mortgage_refusal, mortgage.mortgage),
    c.Redeem: (mortgage.redeem_refusal, mortgage.redeem),
    c.Keep: (None, mortgage.keep),
    c.Offer: (trade.offer_refusal, trade.offer),
    c.Accept: (trade.accept_refusal, trade.accept),
    c.Reject: (None, trade.reject),
    c.Bankrupt: (bankruptcy.bankrupt_refusal, bankruptcy.bankrupt),
    c.Resign: (bankruptcy.resign_refusal, bankruptcy.resign),
}


def start(state: State, chance: Chance, first: int | None = None) -> list[Event]:
    """Opens round 1: with the seat `first`, or else with whoever throws highest."""
    events: list[Event] = []
    state.fresh = events
    emit(state, TurnBegan(turn.throw_for_start(state, chance) if first is None else first, 1))
    advance(state, chance)
    return events


def decide(state: State, seat: int, command: Command, chance: Chance) -> list[Event]:
    """Plays a command and returns its events, already applied, or raises a `Refusal` and changes nothing."""
    if refusal := check(state, seat, command):
        raise refusal
    return enact(state, seat, command, chance)


def check(state: State, seat: int, command: Command) -> Refusal | None:
    kind = type(command)
    awaited = seat == state.actor >= 0 and kind in _ALLOWED[state.waiting]
    if not awaited and (refusal := _standing_refusal(state, seat, kind)):
        return refusal
    rule = _RULINGS[kind][0]
    return None if rule is None else rule(state, seat, command)


def enact(state: State, seat: int, command: Command, chance: Chance) -> list[Event]:
    """The second half of `decide`, for a command that has just passed `check`."""
    events: list[Event] = []
    state.fresh = events
    _RULINGS[type(command)][1](state, seat, command, chance)
    advance(state, chance)
    return events


def between_turns(state: State) -> bool:
    """Whether players other than the one on turn may raise, improve and offer now."""
    return state.options.off_turn and state.waiting == "roll" and not state.throw


def kinds_open_to(state: State, seat: int) -> tuple[type[Command], ...]:
    """The kinds of command that the seat has any standing to give now."""
    if state.waiting == "over":
        return ()
    if seat == HOST:
        return (c.CloseAuction,) if state.waiting == "auction" else ()
    if not 0 <= seat < len(state.players) or state.players[seat].out:
        return ()
    if seat == state.actor or state.waiting == "auction":
        return (*_ALLOWED[state.waiting], c.Resign)
    return (*_BETWEEN_TURNS, c.Resign) if between_turns(state) else (c.Resign,)


def _standing_refusal(state: State, seat: int, kind: type[Command]) -> Refusal | None:
    if kind in kinds_open_to(state, seat):
        return None
    if kind not in _RULINGS:
        return Refusal(Code.UNKNOWN_COMMAND, f"A value of type {kind.__name__} is not a command.")
    if state.waiting == "over":
        return Refusal(Code.GAME_OVER, "The game is over.")
    if not HOST <= seat < len(state.players):
        return Refusal(Code.NO_SUCH_PLAYER, f"There is no seat {seat}.")
    if seat != HOST and state.players[seat].out:
        return Refusal(Code.PLAYER_OUT, f"{state.players[seat].name} is out of the game.")
    if state.waiting == "auction":
        return Refusal(Code.NOT_NOW, f"You cannot {VERBS[kind]} while an auction is running.")
    if seat == state.actor:
        return Refusal(Code.NOT_NOW, f"You cannot {VERBS[kind]} while the game waits for your {state.waiting}.")
    awaited = state.players[state.actor].name
    return Refusal(Code.NOT_YOUR_DECISION, f"You cannot {VERBS[kind]}: the game waits for {awaited} ({state.waiting}).")
