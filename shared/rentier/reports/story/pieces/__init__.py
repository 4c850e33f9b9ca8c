"""Words for an edition's pieces: classic houses, or those of the one mechanic that replaces them."""

from rentier.reports.story.pieces.districts import Districts
from rentier.reports.story.pieces.houses import Houses
from rentier.reports.story.pieces.sides import Sides
from rentier.reports.story.pieces.towers import Towers
from rentier.rules.position import Position

_OF_MECHANIC: dict[str, type[Houses]] = {"towers": Towers, "sides": Sides, "districts": Districts}


def pieces_of(position: Position) -> Houses:
    kind = next((_OF_MECHANIC[name] for name in position.edition.mechanics if name in _OF_MECHANIC), Houses)
    return kind(position)
