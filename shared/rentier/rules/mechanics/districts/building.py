"""Buying blocks and landmarks, and demolishing hazards (C3, C7, C9)."""

from collections.abc import Iterator

from rentier.rules.chance import Chance
from rentier.rules.commands import Construct, Demolish
from rentier.rules.debt import pay
from rentier.rules.edition import Piece, one
from rentier.rules.events import BANK, PiecesPlaced
from rentier.rules.evolve import emit
from rentier.rules.legal import legal_actions
from rentier.rules.mechanics.districts.sites import fit_refusal, in_words, standing
from rentier.rules.pieces import BLOCK_KINDS, price_of
from rentier.rules.refusals import Code, Refusal
from rentier.rules.rulebook import Rulebook
from rentier.rules.state import State
from rentier.rules.wealth import cash_refusal, deed_refusal
from rentier.rules.wording import Menu, MenuItem

_NEEDS = {
    "stadium": "two districts of its colour",
    "skyscraper": "the whole of its colour",
    "tower": "two whole colours, and stands in one of them",
}


def install(book: Rulebook) -> None:
    book.allow_at_ease(Construct, _refusal, _construct, _candidates)
    book.allow_at_ease(Demolish, _demolition_refusal, _demolish, _demolitions)

    wording = book.wording
    wording.rules.append("A skyscraper doubles the rents of a colour, and the tower all. A stadium adds to the salary.")
    wording.usage += ["construct PIECE NAME, such as: construct residential mill", "demolish NAME, to remove a hazard"]
    wording.reasons["demolition"] = "to clear the hazard from {}"
    wording.menus.append(_offer)


def _qualifies(state: State, seat: int, piece: Piece, square: int) -> bool:
    group, whole = state.board.group[square], state.players[seat].groups
    if piece.kind == "stadium":
        return sum([state.owner[district] == seat for district in group]) >= 2
    if piece.kind in _NEEDS:
        return group in whole and (piece.kind == "skyscraper" or len(whole) >= 2)
    return piece.kind in BLOCK_KINDS and state.city.blocks > 0


def _candidates(state: State, seat: int) -> Iterator[Construct]:
    player = state.players[seat]
    pieces = [piece for piece in state.edition.pieces if piece.kind in _NEEDS or piece.kind in BLOCK_KINDS]
    for deed in player.deeds:
        for piece in () if state.mortgaged[deed] else pieces:
            if price_of(piece, state.board.squares[deed]) <= player.cash and _qualifies(state, seat, piece, deed):
                yield Construct(piece.id, deed)


def _refusal(state: State, seat: int, command: Construct) -> Refusal | None:
    piece, square = state.board.pieces.get(command.piece), command.square
    if piece is None or not (piece.kind in _NEEDS or piece.kind in BLOCK_KINDS):
        return Refusal(Code.NOT_A_CHOICE, f"There is no block or landmark {command.piece[:40]!r} (C3, C7).")
    if refusal := deed_refusal(state, seat, square):
        return refusal
    if state.mortgaged[square]:
        return Refusal(Code.MORTGAGED, f"{state.board.squares[square].name} is mortgaged (C3, C7).")
    if _qualifies(state, seat, piece, square):
        return fit_refusal(state, piece, square) or cash_refusal(
            state, seat, price_of(piece, state.board.squares[square])
        )
    if piece.kind in _NEEDS:
        return Refusal(Code.GROUP_INCOMPLETE, f"The {piece.name} needs {_NEEDS[piece.kind]} (C7).")
    return Refusal(Code.TOO_MANY_BUILDS, "You may buy only as many blocks as the building unit has shown (C2, C3).")


def _construct(state: State, seat: int, command: Construct, chance: Chance) -> None:
    piece = state.board.pieces[command.piece]
    pay(state, seat, BANK, price_of(piece, state.board.squares[command.square]), "building", command.square)
    emit(state, PiecesPlaced(seat, command.square, piece.id, 1))


def _demolitions(state: State, seat: int) -> list[Demolish]:
    return [Demolish(deed) for deed in state.players[seat].deeds if standing(state, deed, "hazard")]


def _demolition_refusal(state: State, seat: int, command: Demolish) -> Refusal | None:
    if refusal := deed_refusal(state, seat, command.square):
        return refusal
    for hazard in standing(state, command.square, "hazard"):
        return cash_refusal(state, seat, hazard.price)
    return Refusal(Code.NO_BUILDINGS, f"{state.board.squares[command.square].name} has no hazard (C9).")


def _demolish(state: State, seat: int, command: Demolish, chance: Chance) -> None:
    [hazard] = standing(state, command.square, "hazard")
    pay(state, seat, BANK, hazard.price, "demolition", command.square)
    emit(state, PiecesPlaced(seat, command.square, hazard.id, -1))


def _offer(state: State, seat: int, menu: Menu) -> Menu:
    items = list(menu.items)
    for command in legal_actions(state, seat).commands if state.is_at_ease else ():
        if isinstance(command, Construct):
            piece = state.board.pieces[command.piece]
            short, label, price = (
                f"Add {piece.name}",
                f"Build {one(piece.name)} on",
                price_of(piece, state.board.squares[command.square]),
            )
        elif isinstance(command, Demolish):
            [piece] = standing(state, command.square, "hazard")
            short, label, price = "Demolish", f"Demolish the {piece.name} on", piece.price
        else:
            continue
        label, notes = f"{label} {state.board.squares[command.square].name}", in_words(state, command.square)
        items.append(MenuItem(command, label, short, -price, command.square, notes, section="deed"))
    return menu._replace(items=items)
