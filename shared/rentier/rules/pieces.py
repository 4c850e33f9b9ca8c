"""Counting the pieces that classic lacks: the tiles in towers, and what stands on districts."""

from collections.abc import Iterator

from rentier.rules.edition import Piece, Square
from rentier.rules.events import BANK
from rentier.rules.state import State, Tile

BLOCK_KINDS = ("residential", "industrial")
BLOCKS_IN_A_PIECE = 3


def slots_of(state: State, tile: Tile) -> int:
    return state.board.squares[tile].slots if isinstance(tile, int) else state.board.pieces[tile].size


def slots_filled(state: State, seat: int) -> int:
    return sum([slots_of(state, tile) for tile in state.players[seat].tower])


def stock(state: State, id_: str) -> int:
    """How many the bank has left. One piece holds up to three blocks of a district (C5)."""
    piece = state.board.pieces[id_]
    if piece.kind == "tile":
        return piece.count - sum([player.tower.count(id_) for player in state.players])
    if piece.kind == "waiver":
        return piece.count - (state.city.waiver != BANK)
    holds = BLOCKS_IN_A_PIECE if piece.kind in BLOCK_KINDS else 1
    return piece.count - sum([-(-standing.count(id_) // holds) for standing in state.city.pieces.values()])


def stock_violations(state: State) -> Iterator[str]:
    for piece in state.edition.pieces:
        if stock(state, piece.id) < 0:
            yield f"the game has only {piece.count} of the piece {piece.id}"


def price_of(piece: Piece, printed: Square) -> int:
    """What a block or a landmark costs on this district."""
    match piece.kind:
        case "residential":
            return printed.house_price
        case "industrial":
            return printed.industrial_price
        case "skyscraper":
            return printed.skyscraper_price
    return piece.price
