"""The kinds of square, card, mechanic and decision."""

from typing import Literal

SquareKind = Literal["go", "street", "station", "utility", "tax", "card", "jail", "go_to_jail", "parking"]
Effect = Literal[
    "advance",
    "nearest_station",
    "nearest_utility",
    "back",
    "go_to_jail",
    "jail_card",
    "collect",
    "pay",
    "pay_each",
    "collect_each",
    "repairs",
    "up_to",
    "step_or_draw",
    "free_square",
    "seat_card",
    "upgrade",
    "free_house",
    "forced_swap",
]
Mechanic = Literal[
    "must_buy", "no_deals", "quick_jail", "first_broke", "outings", "kept_cards", "fortunes", "levels", "first_to"
]
Waiting = Literal["roll", "buy", "auction", "place", "debt", "offer", "mortgages", "end", "over", "choose", "upgrade"]

DEED_KINDS = frozenset({"street", "station", "utility"})
# A card with one of these effects stays with its drawer until it is used.
HELD_EFFECTS = frozenset({"jail_card", "free_house", "forced_swap"})
# The mechanic that knows how to obey each effect that classic lacks.
MECHANIC_OF: dict[Effect, Mechanic] = {
    "up_to": "outings",
    "step_or_draw": "outings",
    "free_square": "outings",
    "seat_card": "outings",
    "upgrade": "levels",
    "free_house": "kept_cards",
    "forced_swap": "kept_cards",
}
# Keeps every sum of money far inside the 64 bits that a record has for it.
MOST_MONEY = 10**12
# The `amount` of these counts squares, or multiplies a rent.
COUNTING_EFFECTS = frozenset({"back", "up_to", "nearest_station", "nearest_utility"})
