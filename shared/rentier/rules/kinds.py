"""The kinds of square, card, piece, mechanic and decision."""

from typing import Literal

SquareKind = Literal[
    "go",
    "street",
    "station",
    "utility",
    "tax",
    "card",
    "jail",
    "go_to_jail",
    "parking",
    "percent_tax",
    "salary",
    "advance",
    "travel",
    "airport",
    "auction",
    "supply",
    "tower_tax",
    "rival_tower_tax",
    "side_card",
    "income_tax",
    "foundation",
    "planning",
    "industry_tax",
]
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
    "duel",
    "free_tile",
    "forward",
    "anywhere",
    "swap_top",
    "take_top",
    "give_top",
    "crash",
    "tallest",
    "levy",
    "bargain",
    "outbuy",
    "reverse_rent",
    "cancel",
    "side_collects",
    "gamble",
    "nothing",
    "quake",
    "free_block",
    "clear_hazard",
]
PieceKind = Literal[
    "tile", "residential", "industrial", "bonus", "hazard", "railroad", "stadium", "skyscraper", "tower", "waiver"
]
Mechanic = Literal[
    "must_buy",
    "no_deals",
    "quick_jail",
    "first_broke",
    "outings",
    "kept_cards",
    "fortunes",
    "levels",
    "first_to",
    "towers",
    "tower_income",
    "swap_die",
    "own_swap_die",
    "sides",
    "districts",
]
Waiting = Literal[
    "roll",
    "buy",
    "auction",
    "place",
    "debt",
    "offer",
    "mortgages",
    "end",
    "over",
    "choose",
    "upgrade",
    "supply",
    "swap",
    "target",
    "reply",
    "side",
    "plan",
]
Side = Literal["competitor", "monopolist"]

SIDES: tuple[Side, ...] = ("competitor", "monopolist")
DEED_KINDS = frozenset({"street", "station", "utility"})
# Each of these mechanics changes so much that it is played with no other, but those listed beside it.
WHOLE_GAMES: dict[Mechanic, tuple[Mechanic, ...]] = {
    "towers": ("tower_income", "swap_die", "own_swap_die"),
    "sides": (),
    "districts": (),
}
# The mechanic that an edition must name, to have a square or a piece of each kind. Other kinds need none.
MECHANIC_OF_SQUARE: dict[SquareKind, Mechanic] = {
    "supply": "towers",
    "tower_tax": "towers",
    "rival_tower_tax": "towers",
    "side_card": "sides",
    "income_tax": "sides",
    "foundation": "sides",
    "planning": "districts",
    "industry_tax": "districts",
}
# A card with one of these effects is played in answer to something.
REPLY_EFFECTS = frozenset({"bargain", "outbuy", "reverse_rent", "cancel"})
# A card with one of these effects stays with its drawer until it is used.
HELD_EFFECTS = frozenset({"jail_card", "free_house", "forced_swap"}) | REPLY_EFFECTS
# The effects that classic lacks, by the mechanic that knows how to obey them.
EFFECTS_OF: dict[Mechanic, tuple[Effect, ...]] = {
    "outings": ("up_to", "step_or_draw", "free_square", "seat_card"),
    "levels": ("upgrade",),
    "kept_cards": ("free_house", "forced_swap"),
    "towers": (
        "duel",
        "free_tile",
        "up_to",
        "forward",
        "anywhere",
        "swap_top",
        "take_top",
        "give_top",
        "crash",
        "tallest",
        "levy",
        "bargain",
        "outbuy",
        "reverse_rent",
        "cancel",
    ),
    "sides": ("side_collects", "gamble", "nothing"),
    "districts": ("quake", "free_block", "clear_hazard"),
}
# Keeps every sum of money far inside the 64 bits that a record has for it.
MOST_MONEY = 10**12
# The `amount` of these counts squares, or multiplies a rent.
COUNTING_EFFECTS = frozenset({"back", "up_to", "forward", "nearest_station", "nearest_utility"})
