"""Every rule that classic lacks, one to a module or package. Its `install` changes a `Rulebook` and its wording."""

from collections.abc import Callable

from rentier.rules.edition import Edition
from rentier.rules.kinds import WHOLE_GAMES
from rentier.rules.mechanics import (
    auction_square,
    building_limits,
    claims,
    dealing,
    districts,
    early_end,
    first_broke,
    first_to,
    fortunes,
    house_rules,
    kept_cards,
    laps,
    levels,
    must_buy,
    no_deals,
    outings,
    quick_jail,
    sides,
    speed_die,
    squares,
    time_limit,
    towers,
    travel,
)
from rentier.rules.mechanics.towers import income, swap_die
from rentier.rules.options import Options
from rentier.rules.rulebook import Rulebook

# In the order of installing: a later one wraps the earlier ones, and so has the first word.
MECHANICS: dict[str, Callable[[Rulebook], None]] = {
    "percent_tax_square": squares.install_percent_tax,
    "salary_square": squares.install_salary,
    "advance_square": squares.install_advance,
    "travel_square": travel.install_travel,
    "airport_square": travel.install_airport,
    "auction_square": auction_square.install,
    "must_buy": must_buy.install,
    "outings": outings.install,
    "kept_cards": kept_cards.install,
    "dealt_deeds": dealing.install,
    "bankruptcies_to_end": early_end.install,
    "first_broke": first_broke.install,
    "minutes": time_limit.install,
    "building_limits": building_limits.install,
    "laps": laps.install,
    "lap_before_buying": laps.install_wait_to_buy,
    "speed_die": speed_die.install,
    "snake_eyes": house_rules.install_snake_eyes,
    "parking_pot": house_rules.install_parking_pot,
    "no_rent_in_jail": house_rules.install_no_rent_in_jail,
    "no_auctions": house_rules.install_no_auctions,
    "fortunes": fortunes.install,
    "levels": levels.install,
    "double_go": house_rules.install_double_go,
    "claims": claims.install,
    "quick_jail": quick_jail.install,
    "sides": sides.install,
    "no_trades": sides.install_no_trades,
    "districts": districts.install,
    "towers": towers.install,
    "tower_income": income.install,
    "swap_die": swap_die.install,
    "own_swap_die": swap_die.install,
    "no_deals": no_deals.install,
    "first_to": first_to.install,
}
SINCE_VERSION_3 = frozenset({*WHOLE_GAMES, *(name for name in MECHANICS if name.endswith("_square"))})


def in_play(edition: Edition, options: Options) -> tuple[str, ...]:
    """The mechanics that the edition names or has a square for, and those that an option turns on, most by its name."""
    implied = {
        "building_limits": options.build_before_roll or options.builds_per_turn,
        "laps": options.speed_die or options.lap_before_buying,
        "claims": options.rent == "claimed",
        "no_trades": "sides" in edition.mechanics and options.minutes,
    } | {f"{kind}_square": True for kind in {square.kind for square in edition.squares}}
    return tuple(
        name for name in MECHANICS if name in edition.mechanics or implied.get(name) or getattr(options, name, 0)
    )
