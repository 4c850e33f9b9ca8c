"""Options that cannot be played on an edition, or by a table of some size."""

from collections.abc import Iterator
from dataclasses import fields

from rentier.rules.edition import Edition
from rentier.rules.kinds import DEED_KINDS, WHOLE_GAMES
from rentier.rules.options import Options
from rentier.text.words import listed

_SPEED_DIE_CASH = 1000
# G5: all that may be changed in a game of towers, sides or districts.
_ALWAYS_OPEN = ("start_cash", "salary", "jail_fine", "auction", "off_turn", "max_rounds", "minutes", "equal_turns")
_ALSO_OPEN = {"towers": (), "sides": ("bankruptcies_to_end", "ending"), "districts": ("bankruptcies_to_end",)}
_OPTIONS = {field.name: field.default for field in fields(Options)}


def speed_die_cash(edition: Edition) -> int:
    return _SPEED_DIE_CASH if edition.speed_die_cash is None else edition.speed_die_cash


def starting_cash(edition: Edition, options: Options, players: int) -> int:
    bonus = speed_die_cash(edition) if options.speed_die else 0
    return options.start_cash + bonus - edition.less_per_player * (players - edition.min_players)


def open_options(edition: Edition) -> list[str]:
    """The keys of the options that a game of this edition may change (G5)."""
    for mechanic in WHOLE_GAMES:
        if mechanic in edition.mechanics:
            fixed = ("salary",) if "tower_income" in edition.mechanics else ()
            return [key for key in (*_ALWAYS_OPEN, *_ALSO_OPEN[mechanic]) if key not in fixed]
    return [key for key in _OPTIONS if key != "ending"]


def conflicts(edition: Edition, options: Options, players: int) -> Iterator[tuple[str, str]]:
    """Each is an option's key, and the reason as a clause."""
    if options.ending != "side" or not WHOLE_GAMES.keys().isdisjoint(edition.mechanics):
        yield from _fixed_options(edition, options)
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
    if edition.has_houses:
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


def _fixed_options(edition: Edition, options: Options) -> Iterator[tuple[str, str]]:
    may_change = open_options(edition)
    for key, usual in (_OPTIONS | {"salary": edition.salary}).items():
        if key == "ending" and key not in may_change and options.ending != usual:
            yield key, 'it needs the mechanic "sides"'
        elif key not in may_change and getattr(options, key) != usual:
            yield key, f"its rules let you, or a preset, change only {listed(may_change)} (G5)"
