"""A race to fill a tower with tiles, with no trades and no bankruptcy: Empire and Here & Now (E1 to E13, P1 to P7)."""

from rentier.rules import commands as c
from rentier.rules.mechanics.towers import cards, debts, effects, explanations, race, shops, targeting, tiles
from rentier.rules.rulebook import Rulebook

_DEALS = (c.Build, c.Sell, c.SellGroup, c.Mortgage, c.Redeem, c.Keep, c.Offer, c.Accept, c.Reject, c.Bankrupt)


def install(book: Rulebook) -> None:
    book.forbid(*_DEALS)
    book.pieces_allowed = lambda state, seat: 0
    # The race comes last, since it watches every step of the others.
    for part in (tiles, targeting, shops, debts, effects, cards, race):
        part.install(book)
    book.wording.explanations.append(explanations.explain)
