"""What frames say under the mechanics that replace houses: towers, sides and districts."""

from collections.abc import Callable, Sequence
from typing import Any

from rentier.reports.story.pieces.districts import Districts
from rentier.rules import events as ev
from rentier.rules.mechanics.towers.swap_die import SWAP_FACE
from rentier.rules.position import Position

Describe = Callable[[Position, Sequence[ev.Thrown]], dict[str, Any]]
"""It is given a record's throws. A frame has the key `pieces` only when that has changed."""


def _towers(position: Position, throws: Sequence[ev.Thrown]) -> dict[str, Any]:
    has_swap_die = not {"swap_die", "own_swap_die"}.isdisjoint(position.edition.mechanics)
    return {
        "pieces": {"towers": [player.tower for player in position.players], "stock": _stock(position)},
        "swap": has_swap_die and any(x.purpose in ("move", "jail") and x.dice[1] == SWAP_FACE for x in throws[-1:]),
    }


def _sides(position: Position, throws: Sequence[ev.Thrown]) -> dict[str, Any]:
    return {"pieces": {"sides": [player.side for player in position.players]}}


def _districts(position: Position, throws: Sequence[ev.Thrown]) -> dict[str, Any]:
    squares, room = range(len(position.squares)), Districts(position).room
    districts = {x: {"pieces": position.pieces(x), "room": room(x)} for x in squares if position.pieces(x)}
    loans = {x: position.redemption_price(x) for x in squares if position.is_mortgaged(x)}
    return {
        "pieces": {"districts": districts, "loans": loans, "stock": _stock(position)},
        "unit": any(throw.purpose == "unit" for throw in throws) and (position.blocks or "railroad"),
        "blocks": position.blocks,
    }


def _stock(position: Position) -> list[int]:
    return [position.stock(piece.id) for piece in position.edition.pieces]


DESCRIBE: dict[str, Describe] = {"towers": _towers, "sides": _sides, "districts": _districts}
