"""Where buildings may go, and selling them (R20, R21). `shortage` decides who gets the piece."""

from rentier.rules.chance import Chance
from rentier.rules.commands import Sell, SellGroup
from rentier.rules.debt import pay
from rentier.rules.events import BANK, BuildingsMoved, Lot
from rentier.rules.evolve import emit
from rentier.rules.refusals import Code, Refusal
from rentier.rules.state import State
from rentier.rules.wealth import deed_refusal, group_is_built, pieces


def next_piece(state: State, square: int) -> Lot:
    return "hotel" if state.level[square] == state.options.houses_per_hotel else "house"


def stock(state: State, piece: Lot) -> int:
    return state.hotels if piece == "hotel" else state.houses


def open_groups(state: State, seat: int) -> list[tuple[int, ...]]:
    """The groups that the player may build on."""
    return [group for group in state.players[seat].groups if not any(state.mortgaged[street] for street in group)]


def sites(state: State, seat: int) -> list[int]:
    """The streets that could take the player's next building, cash and the bank's stock aside, in board order."""
    level = state.level
    found: list[int] = []
    for group in open_groups(state, seat):
        fewest = level[group[0]]
        for street in group:
            fewest = min(fewest, level[street])
        if fewest <= state.options.houses_per_hotel:
            found += [street for street in group if level[street] == fewest]
    found.sort()
    return found


def sites_now(state: State, seat: int) -> list[int]:
    """Those of the sites for which the bank has the piece, if the rules let the player build at all just now."""
    found = state.rules.sites(state, seat)
    if not found or (state.rules.pieces_allowed and not state.rules.pieces_allowed(state, seat)):
        return []
    return [site for site in found if stock(state, next_piece(state, site))]


def site_refusal(state: State, seat: int, square: int) -> Refusal | None:
    if refusal := street_refusal(state, seat, square):
        return refusal
    name, group = state.board.squares[square].name, state.board.group[square]
    if group not in state.players[seat].groups:
        return Refusal(Code.GROUP_INCOMPLETE, f"You do not hold the whole group of {name} (R20).")
    if any(state.mortgaged[street] for street in group):
        return Refusal(Code.MORTGAGED, f"A street in the group of {name} is mortgaged (R20).")
    if state.level[square] > state.options.houses_per_hotel:
        return Refusal(Code.FULLY_BUILT, f"{name} already has its hotel (R20).")
    if any(state.level[street] < state.level[square] for street in group):
        return Refusal(Code.UNEVEN, f"Another street of the group has fewer buildings than {name} (R20).")
    if not stock(state, piece := next_piece(state, square)):
        return Refusal(Code.BANK_SHORT, f"The bank has no {piece} left (R20).")
    return None


def erect(state: State, seat: int, square: int) -> None:
    if next_piece(state, square) == "hotel":
        emit(state, BuildingsMoved(seat, square, -state.options.houses_per_hotel, 1))
    else:
        emit(state, BuildingsMoved(seat, square, 1, 0))


def sell_refusal(state: State, seat: int, command: Sell) -> Refusal | None:
    square = command.square
    if refusal := street_refusal(state, seat, square):
        return refusal
    name, level = state.board.squares[square].name, state.level[square]
    if not level:
        return Refusal(Code.NO_BUILDINGS, f"{name} has no building (R21).")
    if any(state.level[street] > level for street in state.board.group[square]):
        return Refusal(Code.UNEVEN, f"Another street of the group has more buildings than {name} (R21).")
    if level > state.options.houses_per_hotel > state.houses:
        return Refusal(Code.BANK_SHORT, "The bank lacks the houses to replace a hotel; sell the whole group (R21).")
    return None


def sell(state: State, seat: int, command: Sell, chance: Chance) -> None:
    square, per_hotel = command.square, state.options.houses_per_hotel
    houses, hotels = (per_hotel, -1) if state.level[square] > per_hotel else (-1, 0)
    emit(state, BuildingsMoved(seat, square, houses, hotels))
    pay(state, BANK, seat, state.board.squares[square].house_price // 2, "building_sale", square)


def sell_group_refusal(state: State, seat: int, command: SellGroup) -> Refusal | None:
    if refusal := street_refusal(state, seat, command.square):
        return refusal
    if not group_is_built(state, command.square):
        name = state.board.squares[command.square].name
        return Refusal(Code.NO_BUILDINGS, f"The group of {name} has no buildings (R21).")
    return None


def sell_group(state: State, seat: int, command: SellGroup, chance: Chance) -> None:
    for street in state.board.group[command.square]:
        clear(state, seat, street, refund=True)


def clear(state: State, seat: int, square: int, *, refund: bool) -> None:
    """Returns whatever stands on the square to the bank."""
    if level := state.level[square]:
        houses, hotels = pieces(state, square)
        emit(state, BuildingsMoved(seat, square, -houses, -hotels))
        if refund:
            pay(state, BANK, seat, level * (state.board.squares[square].house_price // 2), "building_sale", square)


def street_refusal(state: State, seat: int, square: int) -> Refusal | None:
    if refusal := deed_refusal(state, seat, square):
        return refusal
    if state.board.squares[square].kind != "street":
        return Refusal(Code.NOT_A_STREET, f"{state.board.squares[square].name} is not a street (R20).")
    return None
