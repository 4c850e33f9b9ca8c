"""Districts that are built up block by block, with landmarks, hazards and railroads: City (C1 to C16)."""

from rentier.rules import commands as c
from rentier.rules.mechanics.districts import (
    building,
    cards,
    explanations,
    money,
    planning,
    railroads,
    sites,
    unit,
    waiver,
)
from rentier.rules.rulebook import Rulebook


def install(book: Rulebook) -> None:
    book.forbid(c.Build, c.Sell, c.SellGroup)
    book.pieces_allowed = lambda state, seat: 0
    for part in (sites, money, unit, building, planning, waiver, railroads, cards):
        part.install(book)
    book.wording.explanations.append(explanations.explain)
