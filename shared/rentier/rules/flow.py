"""Carries a game on from a command's last event to the next decision."""

from collections.abc import Callable
from typing import Any

from rentier.rules import auction, cards, debt, jail, movement, turn
from rentier.rules.chance import Chance
from rentier.rules.mortgage import redeemable
from rentier.rules.rulebook import Awaited, TakeStep
from rentier.rules.state import NOBODY, State
from rentier.rules.steps import (
    Charge,
    Debt,
    Delivery,
    Landing,
    LandingByCard,
    LeaveJail,
    LeaveJailAndMove,
    Placement,
    Purchase,
    Redemption,
    Sale,
)


def advance(state: State, chance: Chance) -> None:
    while True:
        if state.outcome is not None:
            state.waiting, state.actor = "over", NOBODY
        elif state.auction is not None:
            state.waiting, state.actor = "auction", NOBODY
        elif state.offer is not None:
            state.waiting, state.actor = "offer", state.offer.taker
        elif state.pending:
            step = state.pending[-1]
            decision = state.rules.steps[type(step)](state, step, chance)
            if decision is None:
                continue
            state.waiting, state.actor = decision
        elif state.stage == "ended":
            turn.step_to_next_turn(state)
            continue
        else:
            state.waiting, state.actor = state.stage, state.turn
        return


def at_once(do: Callable[[State, Any, Chance], None]) -> TakeStep:
    """For a step that needs nobody's decision."""

    def take(state: State, step: object, chance: Chance) -> None:
        do(state, state.pending.pop(), chance)

    return take


def _debt(state: State, step: Debt, chance: Chance) -> Awaited:
    if state.players[step.debtor].cash < step.amount:
        return "debt", step.debtor
    state.pending.pop()
    debt.pay(state, step.debtor, step.creditor, step.amount, step.reason, step.square)
    return None


def _redemption(state: State, step: Redemption, chance: Chance) -> Awaited:
    if redeemable(state, step):
        return "mortgages", step.seat
    state.pending.pop()
    return None


STEPS: dict[type, TakeStep] = {
    Purchase: lambda state, step, chance: ("buy", state.turn),
    Placement: lambda state, step, chance: ("place", step.seat),
    Debt: _debt,
    Redemption: _redemption,
    Charge: at_once(debt.fall_due),
    Sale: at_once(auction.auction_deed),
    Delivery: at_once(auction.deliver),
    LeaveJailAndMove: at_once(turn.leave_jail_and_move),
    LeaveJail: at_once(jail.leave_jail),
    Landing: at_once(movement.land_at_last),
    LandingByCard: at_once(cards.land_by_card),
}
