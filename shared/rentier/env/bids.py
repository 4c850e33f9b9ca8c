"""The bids that are actions."""

from rentier.rules.auction import running
from rentier.rules.state import State

_PERCENTS = (25, 50, 75, 100, 125, 150, 200, 300)  # of the lot's printed price
BID_NAMES = ("bid least", *(f"bid {percent}%" for percent in _PERCENTS), "bid cash", "bid most")


def printed_price(state: State) -> int:
    """Of the lot in the running auction."""
    terms = running(state).terms
    square = state.board.squares[terms.square]
    return square.price if terms.lot == "deed" else square.house_price


def bid_amounts(state: State, seat: int) -> list[int]:
    """One for each name, rounded down to the step, for a seat that can bid. Some may be too low or too high."""
    allowed, price = running(state).allowed(seat), printed_price(state)
    amounts = [price * percent // 100 for percent in _PERCENTS]
    amounts.append(state.players[seat].cash)
    return [allowed[0], *[amount - (amount - allowed[0]) % allowed.step for amount in amounts], allowed[-1]]
