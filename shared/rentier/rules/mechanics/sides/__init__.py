"""Competitors against monopolists, who earn, build and pay by different rules: Anti-Monopoly (A1 to A14)."""

from rentier.rules import commands as c
from rentier.rules.mechanics.house_rules import stop_auctions
from rentier.rules.mechanics.sides import buildings, deeds, ending, explanations, joining, squares, throws
from rentier.rules.rulebook import Rulebook


def install(book: Rulebook) -> None:
    stop_auctions(book)
    for part in (joining, throws, deeds, buildings, squares, ending):
        part.install(book)
    book.wording.explanations.append(explanations.explain)


def install_no_trades(book: Rulebook) -> None:
    book.forbid(c.Offer, c.Accept, c.Reject)
    book.wording.rules.append("A timed game has no trades.")
