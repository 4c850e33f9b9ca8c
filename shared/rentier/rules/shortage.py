"""Getting a building: at its printed price, or by auction when the bank has too few (R23, R24)."""

from rentier.rules.buildings import erect, next_piece, open_groups, site_refusal, sites, stock
from rentier.rules.chance import Chance
from rentier.rules.commands import Build
from rentier.rules.debt import pay
from rentier.rules.events import BANK, Bidder, Lot
from rentier.rules.refusals import Code, Refusal
from rentier.rules.state import State
from rentier.rules.steps import Placement
from rentier.rules.wealth import cash_refusal


def build_refusal(state: State, seat: int, command: Build) -> Refusal | None:
    if refusal := site_refusal(state, seat, command.square):
        return refusal
    price = state.board.squares[command.square].house_price
    won = state.top(Placement)
    if won is None:
        return cash_refusal(state, seat, price)
    if next_piece(state, command.square) != won.piece or price > won.bid:
        return Refusal(Code.WRONG_SITE, f"The {won.piece} must go where one costs at most {won.bid} (R24).")
    return None


def price_to_pay(state: State, square: int) -> int:
    """For a building there, less what has been paid for it at auction."""
    won = state.top(Placement)
    return max(0, state.board.squares[square].house_price - (won.paid if won else 0))


def build(state: State, seat: int, command: Build, chance: Chance) -> None:
    square, price = command.square, price_to_pay(state, command.square)
    if state.waiting == "place":
        state.take(Placement)
    elif _auctioned(state, seat, square):
        return
    pay(state, seat, BANK, price, "building", square)
    erect(state, seat, square)


def _auctioned(state: State, builder: int, square: int) -> bool:
    piece = next_piece(state, square)
    demand = {seat: _could_buy(state, seat, piece) for seat in state.seats_from(state.turn)}
    total = sum(demand.values())
    if total == demand[builder] or total <= stock(state, piece):
        return False
    bidders = []
    for seat, wanted in demand.items():
        if wanted:
            prices = [state.board.squares[square].house_price] if seat == builder else _site_prices(state, seat, piece)
            # A group whose streets differ in price can have a cheap empty place that may not be filled yet.
            if prices:
                bidders.append(Bidder(seat, min(prices), state.players[seat].cash))
    return state.rules.open_auction(state, piece, square, bidders, builder)


def _site_prices(state: State, seat: int, piece: Lot) -> list[int]:
    return [state.board.squares[site].house_price for site in sites(state, seat) if next_piece(state, site) == piece]


def _could_buy(state: State, seat: int, piece: Lot) -> int:
    if piece == "hotel":
        places = _site_prices(state, seat, piece)
    else:
        places = [
            state.board.squares[street].house_price
            for group in open_groups(state, seat)
            for street in group
            for _ in range(state.level[street], state.options.houses_per_hotel)
        ]
    places.sort()
    if state.rules.pieces_allowed:
        del places[state.rules.pieces_allowed(state, seat) :]
    cash = state.players[seat].cash
    for count, price in enumerate(places):
        cash -= price
        if cash < 0:
            return count
    return len(places)
