"""What stands on each district, and whether one more piece fits there (C4, C5, C7, C8, C10)."""

from collections.abc import Iterator
from dataclasses import replace

from rentier.rules.edition import Piece, one
from rentier.rules.events import BANK, PiecesPlaced
from rentier.rules.kinds import PieceKind
from rentier.rules.pieces import BLOCK_KINDS, BLOCKS_IN_A_PIECE, stock, stock_violations
from rentier.rules.refusals import Code, Refusal
from rentier.rules.rulebook import Rulebook
from rentier.rules.state import State
from rentier.rules.wording import Names
from rentier.text.words import counted

# A district that has a piece of one of these kinds cannot take one of the kind that lists them.
_CLASHES: dict[PieceKind, tuple[PieceKind, ...]] = {
    "bonus": ("bonus", "hazard"),
    "hazard": ("bonus", "hazard", "stadium"),
    "stadium": ("hazard", "stadium"),
    "railroad": ("railroad",),
    "tower": ("tower",),
    "skyscraper": ("skyscraper",),
}


def install(book: Rulebook) -> None:
    book.apply[PiecesPlaced] = _placed
    book.deed_violations = _violations
    book.wording.events[PiecesPlaced] = "building", _tell


def piece_of(state: State, kind: PieceKind) -> Piece | None:
    """For a kind of which an edition has one at most."""
    return next((piece for piece in state.edition.pieces if piece.kind == kind), None)


def standing(state: State, square: int, *kinds: PieceKind) -> list[Piece]:
    """The pieces of these kinds on a district, with each block listed singly."""
    pieces = state.board.pieces
    return [pieces[id_] for id_ in state.city.pieces.get(square, ()) if pieces[id_].kind in kinds]


def blocks_on(state: State, square: int) -> int:
    return len(standing(state, square, "residential", "industrial"))


def room_left(state: State, square: int) -> int:
    """A district has a rent for each number of blocks that it can hold."""
    taken = blocks_on(state, square) + sum([piece.size for piece in standing(state, square, "bonus", "hazard")])
    return len(state.board.squares[square].rents) - 1 - taken


def fit_refusal(state: State, piece: Piece, square: int) -> Refusal | None:
    """Why the piece cannot go there, whoever places it."""
    if not (0 <= square < state.board.size and state.board.group[square]):
        return Refusal(Code.NOT_A_DEED, f"Square {square} is not a district.")
    name, is_block = state.board.squares[square].name, piece.kind in BLOCK_KINDS
    for clash in standing(state, square, *_CLASHES.get(piece.kind, ())):
        return Refusal(Code.WRONG_SITE, f"{name} has {one(clash.name)}, so it cannot take {one(piece.name)} (C7, C8).")
    for district in state.board.group[square] if piece.kind == "skyscraper" else ():
        if standing(state, district, "skyscraper"):
            return Refusal(Code.FULLY_BUILT, f"The group of {name} has its {piece.name} (C7).")
    if room_left(state, square) < (1 if is_block else piece.size):
        return Refusal(Code.FULLY_BUILT, f"{name} has no room for {one(piece.name)} (C4).")
    needs_a_piece = not is_block or not len(standing(state, square, piece.kind)) % BLOCKS_IN_A_PIECE
    if needs_a_piece and not stock(state, piece.id):
        return Refusal(Code.BANK_SHORT, f"The bank has no piece left for {one(piece.name)} there (C5).")
    return None


def in_words(state: State, square: int) -> list[str]:
    """What stands on a district, as notes for a menu."""
    ids = state.city.pieces.get(square, ())
    return [counted(ids.count(id_), state.board.pieces[id_].name) for id_ in dict.fromkeys(ids)] or ["bare"]


def _placed(state: State, event: PiecesPlaced) -> None:
    ids = [*state.city.pieces.get(event.square, ()), *[event.piece] * event.count]
    for _ in range(-event.count):
        ids.remove(event.piece)
    pieces = {**state.city.pieces, event.square: tuple(ids)}
    state.city = replace(state.city, pieces={square: each for square, each in pieces.items() if each})


def _violations(state: State) -> Iterator[str]:
    squares = state.board.squares
    if any(state.level):
        yield "this edition has no houses or hotels"
    for square, is_mortgaged in enumerate(state.mortgaged):
        if is_mortgaged != (square in state.city.loans) or (is_mortgaged and state.owner[square] == BANK):
            yield f"the mortgage of {squares[square].name} has no sum or no owner"
    for square, ids in state.city.pieces.items():
        kinds = [state.board.pieces[id_].kind for id_ in ids]
        if not state.board.group[square] or room_left(state, square) < 0 or "waiver" in kinds:
            yield f"{squares[square].name} has no room for its pieces"
        elif any(set(_CLASHES.get(kind, ())).intersection(kinds[:place]) for place, kind in enumerate(kinds)):
            yield f"{squares[square].name} has pieces that cannot stand together"
        elif state.owner[square] == BANK and not {"bonus", "hazard", "railroad"}.issuperset(kinds):
            yield f"{squares[square].name} is built on, but has no owner"
    for group in state.board.colour_groups:
        if sum(len(standing(state, district, "skyscraper")) for district in group) > 1:
            yield f"the group of {squares[group[0]].name} has two skyscrapers"
    if state.city.waiver != BANK and state.players[state.city.waiver].out:
        yield "a player who is out holds the waiver"
    yield from stock_violations(state)


def _tell(names: Names, event: PiecesPlaced) -> str:
    name, count, place = names.piece(event.piece), abs(event.count), names.place(event.square)
    what = one(name) if count == 1 else counted(count, name)
    return f"{names.who(event.seat)} put {what} on {place}" if event.count > 0 else f"{what} left {place}"
