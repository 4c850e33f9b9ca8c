"""Logs of the editions that change the whole game, and of a board with every kind of square that needs no mechanic."""

from functools import cache

from rentier.rules import load_edition, parse_edition
from tests.support.games import play

NAMES = ("empire", "passport", "rivals", "city")
SQUARES = """
name = "squares"
extends = "classic"

[squares]
2 = { kind = "advance", to = 24 }
4 = { kind = "percent_tax", percent = 10, of = "worth", tax = 200 }
7 = { kind = "auction" }
17 = { kind = "travel", price = 80 }
20 = { kind = "salary", salary = 70 }
22 = { kind = "salary" }
33 = { kind = "airport", price = 60 }
38 = { kind = "percent_tax", percent = 5 }
"""


def edition_called(name):
    return parse_edition(SQUARES) if name == "squares" else load_edition(name)


@cache
def log_of(name, seed):
    """Even seeds have open auctions and moves off turn. The bots are mixed, so that things do get built."""
    bots = ("random", "trader", "random", "buyer")[: 2 + seed % 3]
    return play(bots, "arena" if seed % 2 else "classic", seed, edition_called(name), max_rounds=25)
