"""What landing on a rival's deed costs (R11 to R13)."""

from rentier.rules.chance import Chance
from rentier.rules.debt import owe
from rentier.rules.events import BANK, Thrown
from rentier.rules.evolve import emit
from rentier.rules.state import State


def is_due(state: State, seat: int, square: int) -> bool:
    return state.owner[square] not in (BANK, seat) and not state.mortgaged[square]


def charge(state: State, seat: int, square: int, amount: int) -> None:
    owe(state, seat, state.owner[square], amount, "rent", square)


def throw_for_rent(state: State, seat: int, chance: Chance) -> int:
    dice = chance.throw(seat, state.edition.dice)
    emit(state, Thrown(seat, dice, "rent"))
    return sum(dice)


def rent(state: State, square: int, throw: int) -> int:
    """The rent of a deed that a player holds unmortgaged."""
    kind, rents = state.board.kinds[square], state.board.rents[square]
    owner, group = state.owner[square], state.board.group[square]
    if kind != "street":
        held = 0
        for deed in group:
            held += state.owner[deed] == owner
        return rents[held - 1] * (throw if kind == "utility" else 1)
    if level := state.level[square]:
        return rents[-1 if level > state.options.houses_per_hotel else level]
    doubled = group in state.players[owner].groups and (
        state.options.double_rent_with_mortgage or not any(state.mortgaged[deed] for deed in group)
    )
    return rents[0] * (2 if doubled else 1)
