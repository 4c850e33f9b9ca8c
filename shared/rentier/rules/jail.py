"""Going to jail, and getting out (R17 to R19)."""

from rentier.rules.chance import Chance
from rentier.rules.commands import Bail, UseCard
from rentier.rules.debt import owe, pay
from rentier.rules.events import BANK, Arrest, CardMoved, Freed, Jailed, StayedInJail
from rentier.rules.evolve import emit
from rentier.rules.refusals import Code, Refusal
from rentier.rules.state import State
from rentier.rules.steps import LeaveJail, LeaveJailAndMove
from rentier.rules.wealth import cash_refusal


def arrest(state: State, seat: int, cause: Arrest) -> None:
    emit(state, Jailed(seat, cause))
    state.stage = "end"


def fail_throw(state: State, seat: int) -> None:
    emit(state, StayedInJail(seat))
    if state.players[seat].jail_throws >= state.edition.jail_throws:
        fine = state.edition.last_jail_fine
        state.pending.append(LeaveJailAndMove())
        owe(state, seat, BANK, state.options.jail_fine if fine is None else fine, "jail_fine")


def _free_refusal(state: State, seat: int) -> Refusal | None:
    return None if state.players[seat].jailed else Refusal(Code.NOT_IN_JAIL, "You are not in jail (R18).")


def bail_refusal(state: State, seat: int, command: Bail) -> Refusal | None:
    return _free_refusal(state, seat) or cash_refusal(state, seat, state.options.jail_fine)


def bail(state: State, seat: int, command: Bail, chance: Chance) -> None:
    pay(state, seat, BANK, state.options.jail_fine, "jail_fine")
    emit(state, Freed(seat, "fine"))


def card_refusal(state: State, seat: int, command: UseCard) -> Refusal | None:
    if state.players[seat].jailed and not state.players[seat].cards:
        return Refusal(Code.NO_JAIL_CARD, "You hold no jail card (R18).")
    return _free_refusal(state, seat)


def use_card(state: State, seat: int, command: UseCard, chance: Chance) -> None:
    emit(state, CardMoved(state.players[seat].cards[0], seat, BANK))
    emit(state, Freed(seat, "card"))


def buy_out(state: State, seat: int, chance: Chance) -> None:
    """Frees a player who has no say in it: by their card, or else for a fine that is a debt."""
    if state.players[seat].cards:
        use_card(state, seat, UseCard(), chance)
    else:
        state.pending.append(LeaveJail(seat))
        owe(state, seat, BANK, state.options.jail_fine, "jail_fine")


def leave_jail(state: State, step: LeaveJail, chance: Chance) -> None:
    if not state.players[step.seat].out:
        emit(state, Freed(step.seat, "fine"))
