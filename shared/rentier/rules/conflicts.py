"""Options that cannot be played on an edition, or by a table of some size."""

from collections.abc import Iterator

from rentier.rules.edition import Edition
from rentier.rules.kinds import DEED_KINDS
from rentier.rules.options import Options

_SPEED_DIE_CASH = 1000


def speed_die_cash(edition: Edition) -> int:
    return _SPEED_DIE_CASH if edition.speed_die_cash is None else edition.speed_die_cash


def starting_cash(edition: Edition, options: Options, players: int) -> int:
    bonus = speed_die_cash(edition) if options.speed_die else 0
    return options.start_cash + bonus - edition.less_per_player * (players - edition.min_players)


def conflicts(edition: Edition, options: Options, players: int) -> Iterator[tuple[str, str]]:
    """Each is an option's key, and the reason as a clause."""
    cash = starting_cash(edition, options, players)
    if cash < 0:
        yield "start_cash", f"less_per_player leaves {players} players with less than nothing"
    if 0 < edition.winning_cash <= cash:
        yield "start_cash", f"players would start with {cash}, and {edition.winning_cash} wins"
    for key in ("speed_die", "snake_eyes"):
        if getattr(options, key) and len(edition.dice) != 2:
            yield key, f"it needs two dice, and the edition has {len(edition.dice)}"
    if options.parking_pot and not any(square.kind == "parking" for square in edition.squares):
        yield "parking_pot", "the board has no parking square"
    if "no_deals" not in edition.mechanics:
        for square in edition.squares:
            if square.kind == "street" and len(square.rents) < options.houses_per_hotel + 2:
                yield "houses_per_hotel", f"{square.name} has no rent for {options.houses_per_hotel} houses"
                break
    if dealt := options.dealt_deeds:
        prices = sorted(square.price for square in edition.squares if square.kind in DEED_KINDS)
        if dealt * players > len(prices):
            yield "dealt_deeds", f"{players} players need {dealt * players} deeds, and there are {len(prices)}"
        elif (dearest := sum(prices[-dealt:])) > cash:
            yield "dealt_deeds", f"{dealt} deeds can cost {dearest}, and {players} players start with {cash} each"
