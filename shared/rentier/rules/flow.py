"""Carries a game on from a command's last event to the next decision."""

from typing import assert_never

from rentier.rules import auction, turn
from rentier.rules.chance import Chance
from rentier.rules.debt import fall_due, pay
from rentier.rules.mortgage import redeemable
from rentier.rules.state import NOBODY, State, Waiting
from rentier.rules.steps import Charge, Debt, Delivery, Discharge, Placement, Purchase, Redemption, Sale, Step


def advance(state: State, chance: Chance) -> None:
    while True:
        if state.outcome is not None:
            state.waiting, state.actor = "over", NOBODY
        elif state.auction is not None:
            state.waiting, state.actor = "auction", NOBODY
        elif state.offer is not None:
            state.waiting, state.actor = "offer", state.offer.taker
        elif state.pending:
            decision = _take_step(state, state.pending[-1], chance)
            if decision is None:
                continue
            state.waiting, state.actor = decision
        elif state.stage == "ended":
            turn.wind_up(state)
            continue
        else:
            state.waiting, state.actor = state.stage, state.turn
        return


def _take_step(state: State, step: Step, chance: Chance) -> tuple[Waiting, int] | None:
    """Does the step and removes it, or leaves it and says whose decision it needs."""
    match step:
        case Purchase():
            return "buy", state.turn
        case Placement():
            return "place", step.seat
        case Debt() if state.players[step.debtor].cash < step.amount:
            return "debt", step.debtor
        case Redemption() if redeemable(state, step):
            return "mortgages", step.seat
    state.pending.pop()
    match step:
        case Charge():
            fall_due(state, step)
        case Debt():
            pay(state, step.debtor, step.creditor, step.amount, step.reason, step.square)
        case Sale():
            auction.auction_deed(state, step.square)
        case Delivery():
            auction.deliver(state, step)
        case Discharge():
            turn.discharge(state, chance)
        case Redemption():
            pass
        case unknown:
            assert_never(unknown)
    return None
