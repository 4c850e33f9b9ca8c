"""Mortgages, and the choice that comes with receiving one (R22, R27)."""

from collections.abc import Iterable

from rentier.rules.chance import Chance
from rentier.rules.commands import Keep, Mortgage, Redeem
from rentier.rules.debt import pay
from rentier.rules.events import BANK, Mortgaged, Redeemed
from rentier.rules.evolve import emit
from rentier.rules.refusals import Code, Refusal
from rentier.rules.state import State
from rentier.rules.steps import Redemption
from rentier.rules.wealth import cash_refusal, deed_refusal, group_is_built


def interest_on(state: State, deeds: Iterable[int]) -> int:
    return sum(state.board.interest[deed] for deed in deeds if state.mortgaged[deed])


def offer_redemption(state: State, seat: int, received: Iterable[int]) -> None:
    if squares := tuple(deed for deed in received if state.mortgaged[deed]):
        state.pending.append(Redemption(seat, squares))


def redeemable(state: State, choice: Redemption) -> tuple[int, ...]:
    """What is left of the choice: a deed may have been traded on while its interest was being raised."""
    return tuple(deed for deed in choice.squares if state.mortgaged[deed] and state.owner[deed] == choice.seat)


def mortgage_refusal(state: State, seat: int, command: Mortgage) -> Refusal | None:
    square = command.square
    if refusal := deed_refusal(state, seat, square):
        return refusal
    name = state.board.squares[square].name
    if state.mortgaged[square]:
        return Refusal(Code.MORTGAGED, f"{name} is already mortgaged (R22).")
    if state.level[square] or (state.options.mortgage_needs_bare_group and group_is_built(state, square)):
        return Refusal(Code.HAS_BUILDINGS, f"Buildings must be sold before {name} is mortgaged (R22).")
    return None


def mortgage(state: State, seat: int, command: Mortgage, chance: Chance) -> None:
    emit(state, Mortgaged(seat, command.square))
    pay(state, BANK, seat, state.rules.mortgage_value(state, command.square), "mortgage", command.square)


def redeem_refusal(state: State, seat: int, command: Redeem) -> Refusal | None:
    square = command.square
    if refusal := deed_refusal(state, seat, square):
        return refusal
    name = state.board.squares[square].name
    if not state.mortgaged[square]:
        return Refusal(Code.NOT_MORTGAGED, f"{name} is not mortgaged (R22).")
    if (choice := state.top(Redemption)) and square not in choice.squares:
        return Refusal(Code.NOT_JUST_RECEIVED, f"{name} is not among the deeds that you have just received (R27).")
    return cash_refusal(state, seat, state.rules.redemption_price(state, square))


def redeem(state: State, seat: int, command: Redeem, chance: Chance) -> None:
    square = command.square
    pay(state, seat, BANK, state.rules.redemption_price(state, square), "redemption", square)
    emit(state, Redeemed(seat, square))
    if choice := state.top(Redemption):
        state.pending[-1] = Redemption(seat, tuple(deed for deed in choice.squares if deed != square))


def keep(state: State, seat: int, command: Keep, chance: Chance) -> None:
    state.take(Redemption)


def mortgage_value(state: State, square: int) -> int:
    return state.board.squares[square].mortgage


def redemption_price(state: State, square: int) -> int:
    return state.board.squares[square].mortgage + (0 if state.waiting == "mortgages" else state.board.interest[square])
