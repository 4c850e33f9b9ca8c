"""Every rule that classic lacks, one to a module. Each has an `install`, which changes a `Rulebook` and its wording."""

from collections.abc import Callable

from rentier.rules.edition import Edition
from rentier.rules.mechanics import (
    building_limits,
    claims,
    dealing,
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
    speed_die,
    time_limit,
)
from rentier.rules.options import Options
from rentier.rules.rulebook import Rulebook

# In the order of installing: a later one wraps the earlier ones, and so has the first word.
MECHANICS: dict[str, Callable[[Rulebook], None]] = {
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
    "no_deals": no_deals.install,
    "first_to": first_to.install,
}


def in_play(edition: Edition, options: Options) -> tuple[str, ...]:
    """The mechanics that the edition names, and those that an option turns on: most by having the same name."""
    implied = {
        "building_limits": options.build_before_roll or options.builds_per_turn,
        "laps": options.speed_die or options.lap_before_buying,
        "claims": options.rent == "claimed",
    }
    return tuple(
        name for name in MECHANICS if name in edition.mechanics or implied.get(name) or getattr(options, name, 0)
    )
