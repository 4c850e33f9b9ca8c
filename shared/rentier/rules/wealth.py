"""What a player has: their means (all that they could raise) and their worth (what they are ranked by)."""

from collections.abc import Sequence

from rentier.rules.refusals import Code, Refusal
from rentier.rules.state import State


def means(state: State, seat: int) -> int:
    player = state.players[seat]
    return player.cash + state.rules.credit(state, seat, player.deeds)


def credit(state: State, seat: int, deeds: Sequence[int]) -> int:
    squares = state.board.squares
    return sum(
        state.level[deed] * (squares[deed].house_price // 2) + squares[deed].mortgage
        for deed in deeds
        if not state.mortgaged[deed]
    )


def worth(state: State, seat: int) -> int:
    return state.rules.standing(state, seat)[0]


def standing(state: State, seat: int) -> tuple[int, int]:
    """R34: everything at its printed price, and then cash."""
    player, squares = state.players[seat], state.board.squares
    property_ = sum(
        squares[deed].price // (2 if state.mortgaged[deed] else 1) + state.level[deed] * squares[deed].house_price
        for deed in player.deeds
    )
    return player.cash + property_, player.cash


def pieces(state: State, square: int) -> tuple[int, int]:
    """The houses and hotels that stand on a square."""
    level = state.level[square]
    return (0, 1) if level > state.options.houses_per_hotel else (level, 0)


def group_is_built(state: State, square: int) -> bool:
    return any(state.level[street] for street in state.board.group[square])


def cash_refusal(state: State, seat: int, price: int) -> Refusal | None:
    player = state.players[seat]
    if player.cash < price:
        wanted, held = state.edition.amount(price), state.edition.amount(player.cash)
        return Refusal(Code.NOT_ENOUGH_CASH, f"That takes {wanted} in cash, and {player.name} has {held}.")
    return None


def deed_refusal(state: State, seat: int, square: int) -> Refusal | None:
    if not (0 <= square < state.board.size and state.board.group[square]):
        return Refusal(Code.NOT_A_DEED, f"There is no deed for square {square}.")
    if state.owner[square] != seat:
        return Refusal(Code.NOT_OWNER, f"{state.players[seat].name} does not hold {state.board.squares[square].name}.")
    return None
