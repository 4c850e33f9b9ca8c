"""How the house bots that try to win play City."""

from rentier.bots.view import View
from rentier.rules.commands import Command, Construct, Demolish, Play, Press
from rentier.rules.edition import Piece
from rentier.rules.pieces import BLOCK_KINDS, price_of

# What is built has to repay its price within this many visits.
_VISITS = 4


def own_move(view: View, spare: int) -> Command | None:
    """At a roll or an end: presses the unit, and then builds whatever earns most for its price."""
    if view.allows(Press()):
        return Press()
    best, best_yield = None, 1 / _VISITS
    for command in view.legal.commands if view.me.deeds else ():
        if isinstance(command, Construct):
            piece = _piece(view, command.piece)
            price, earns = price_of(piece, view.squares[command.square]), _earnings(view, piece, command.square)
        elif isinstance(command, Demolish):
            price, earns = _of_kind(view, command.square, "hazard")[0].price, _spoilt_rent(view, command.square)
        else:
            continue
        if price <= spare and earns > best_yield * price:
            best, best_yield = command, earns / max(1, price)
    return best


def plan(view: View) -> Command | None:
    """Puts the hazard where it costs a rival most. A bonus would take up room of its own."""
    rivals = {rival.seat for rival in view.rivals}
    hazards = [x for x in view.legal.commands if isinstance(x, Construct) and view.owner(x.square) in rivals]
    return max(hazards, key=lambda x: (_spoilt_rent(view, x.square), view.squares[x.square].price), default=None)


def use_waiver(view: View, spare: int) -> Command | None:
    """It is saved for a rent that hurts, though a rival may take it first."""
    hurts = view.reply is not None and view.reply.amount >= min(spare, view.options.salary // 2)
    return next(x for x in view.legal.commands if isinstance(x, Play) == hurts)


def site_merit(view: View, topic: str, square: int) -> float:
    """Of a district for a railroad, a free block or the clearing of a hazard."""
    if topic == "railroad":
        return view.owner(square) == view.me.seat
    if topic == "clear_hazard":
        return _spoilt_rent(view, square)
    return _earnings(view, next(piece for piece in view.edition.pieces if piece.kind == "residential"), square)


def _piece(view: View, id_: str) -> Piece:
    return next(piece for piece in view.edition.pieces if piece.id == id_)


def _of_kind(view: View, square: int, *kinds: str) -> list[Piece]:
    return [piece for id_ in view.pieces(square) if (piece := _piece(view, id_)).kind in kinds]


def _spoilt_rent(view: View, square: int) -> int:
    """What a hazard there takes off the rent."""
    rents = view.squares[square].rents
    return rents[len(_of_kind(view, square, *BLOCK_KINDS))] - rents[len(_of_kind(view, square, "industrial"))]


def _earnings(view: View, piece: Piece, square: int) -> float:
    """What the piece adds to a visit. A block counts for the average of those that the district still has room for."""
    if piece.kind == "stadium":
        return piece.salary
    if piece.kind in ("skyscraper", "tower"):
        deeds = [deed for deed in view.me.deeds if piece.kind == "tower" or deed in view.group(square)]
        return sum(view.rent(deed) for deed in deeds if view.rent(deed) in view.squares[deed].rents)
    has_hazard = bool(_of_kind(view, square, "hazard"))
    if has_hazard and piece.kind == "residential":
        return 0
    rents, blocks = view.squares[square].rents, len(_of_kind(view, square, *BLOCK_KINDS))
    room = len(rents) - 1 - blocks - sum(each.size for each in _of_kind(view, square, "bonus", "hazard"))
    counted = len(_of_kind(view, square, "industrial")) if has_hazard else blocks
    return (rents[counted + room] - rents[counted]) / room
