"""Going out: to a player, to the bank, or by choice (R29 to R33)."""

from rentier.rules import buildings, ending
from rentier.rules.chance import Chance
from rentier.rules.commands import Bankrupt, Resign
from rentier.rules.debt import owe, pay
from rentier.rules.events import BANK, CardMoved, DeedMoved, ResignationNoted, WentBankrupt
from rentier.rules.evolve import emit
from rentier.rules.mortgage import offer_redemption
from rentier.rules.refusals import Code, Refusal
from rentier.rules.state import State
from rentier.rules.steps import Debt, Sale
from rentier.rules.wealth import means


def is_ruined(state: State, seat: int) -> bool:
    """Whether the game waits for this player to pay more than they can raise."""
    debt = state.top(Debt)
    return state.waiting == "debt" and debt is not None and debt.debtor == seat and means(state, seat) < debt.amount


def bankrupt_refusal(state: State, seat: int, command: Bankrupt) -> Refusal | None:
    if is_ruined(state, seat):
        return None
    return Refusal(
        Code.CAN_PAY, f"You can raise {state.edition.amount(means(state, seat))}, which covers the debt (R29)."
    )


def bankrupt(state: State, seat: int, command: Bankrupt, chance: Chance) -> None:
    state.rules.go_out(state, seat, state.take(Debt).creditor, False)


def _may_leave_now(state: State, seat: int) -> bool:
    return seat == state.actor and state.is_at_ease


def resign_refusal(state: State, seat: int, command: Resign) -> Refusal | None:
    if state.players[seat].resigning and not (_may_leave_now(state, seat) or is_ruined(state, seat)):
        return Refusal(Code.RESIGNING, "Your resignation is already noted (R32).")
    return None


def resign(state: State, seat: int, command: Resign, chance: Chance) -> None:
    if is_ruined(state, seat):
        bankrupt(state, seat, Bankrupt(), chance)
    elif _may_leave_now(state, seat):
        state.rules.go_out(state, seat, BANK, True)
    else:
        emit(state, ResignationNoted(seat))


def go_out(state: State, seat: int, creditor: int, resigned: bool) -> None:
    deeds = state.players[seat].deeds
    clear_buildings(state, seat, refund=creditor != BANK)
    hand_over_estate(state, seat, creditor, resigned)
    if len(state.gone) == len(state.players) - 1:
        ending.end_game(state, "last_player")
    elif creditor == BANK:
        state.pending += [Sale(deed) for deed in reversed(deeds)]
    else:
        offer_redemption(state, creditor, deeds)
        owe(state, creditor, BANK, state.rules.interest_on(state, deeds), "interest")


def resigning(state: State) -> list[int]:
    """As at the end of a turn, they leave from the seat after the player on turn, and the last player left stays."""
    still_in = state.seats_from(state.turn + 1)
    return [seat for seat in still_in if state.players[seat].resigning][: len(still_in) - 1]


def forfeit(state: State, seat: int) -> None:
    clear_buildings(state, seat, refund=False)
    hand_over_estate(state, seat, BANK, resigned=True)


def clear_buildings(state: State, seat: int, *, refund: bool) -> None:
    for deed in state.players[seat].deeds:
        buildings.clear(state, seat, deed, refund=refund)


def hand_over_estate(state: State, seat: int, heir: int, resigned: bool) -> None:
    player = state.players[seat]
    pay(state, seat, heir, player.cash, "bankruptcy")
    for deed in player.deeds:
        emit(state, DeedMoved(deed, seat, heir))
    for card in player.cards:
        emit(state, CardMoved(card, seat, heir))
    for card in player.kept:
        emit(state, CardMoved(card, seat, BANK))
    emit(state, WentBankrupt(seat, heir, resigned))
    if seat == state.turn:
        state.stage = "ended"
