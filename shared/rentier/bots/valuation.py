"""What deeds are worth to a player, for the house bot `trader`."""

from collections.abc import Collection

from rentier.bots.view import View
from rentier.rules.position import Player

# The share of a group's promise that counts while one street of it is missing.
_NEARLY = 0.12
# What a tower's slot is worth to a player, as a multiple of what it counts for at the end.
_SLOT_MARKUP = 2.5
# How many more visits a district or a monopoly is taken to get.
_VISITS = 4


def gain(view: View, player: Player, gets: Collection[int], gives: Collection[int] = ()) -> int:
    """How much better off the player is, in money, after getting and giving these deeds."""
    before = set(player.deeds)
    after = before.union(gets).difference(gives)
    groups = {view.group(deed) for deed in (*gets, *gives)}
    value = next((_VALUES[name] for name in view.edition.mechanics if name in _VALUES), _value)
    return sum(value(view, player, group, after) - value(view, player, group, before) for group in groups)


def _value(view: View, player: Player, group: tuple[int, ...], deeds: set[int]) -> int:
    squares = view.squares
    held = [deed for deed in group if deed in deeds]
    value = sum(squares[deed].price - squares[deed].mortgage * view.is_mortgaged(deed) for deed in held)
    first = squares[group[0]]
    if first.kind == "station" and held:
        return value + len(held) * first.rents[len(held) - 1]
    if first.kind == "street" and held:
        # Three houses are where a group earns most for its cost.
        promise = sum(squares[deed].rents[min(3, len(squares[deed].rents) - 1)] for deed in group)
        value += int(promise * {0: 1, 1: _NEARLY}.get(len(group) - len(held), 0))
    return value


def _value_of_tiles(view: View, player: Player, group: tuple[int, ...], deeds: set[int]) -> int:
    """A tile that fills the tower is worth all that its buyer has."""
    held = [deed for deed in group if deed in deeds]
    office = view.slots(view.edition.office) if view.edition.office and len(held) == len(group) else 0
    added = sum(view.slots(deed) for deed in held if deed not in player.deeds)
    wins = added and player.slots + added + office >= view.edition.tower_slots
    return int((sum(map(view.slots, held)) + office) * view.edition.slot_value * _SLOT_MARKUP) + player.cash * bool(
        wins
    )


def _value_to_a_side(view: View, player: Player, group: tuple[int, ...], deeds: set[int]) -> int:
    held = [view.squares[deed] for deed in group if deed in deeds]
    loans = sum(view.squares[deed].mortgage for deed in group if deed in deeds and view.is_mortgaged(deed))
    value = sum(square.price for square in held) - loans
    if player.side != "monopolist" or len(held) < 2:
        return value
    return value + _VISITS * sum(x.monopolist_rents[1 if x.kind == "street" else len(held) - 1] for x in held)


def _value_of_districts(view: View, player: Player, group: tuple[int, ...], deeds: set[int]) -> int:
    held, value = [deed for deed in group if deed in deeds], 0
    for deed in held:
        rents, loan = view.squares[deed].rents, view.redemption_price(deed) if view.is_mortgaged(deed) else 0
        value += view.squares[deed].price + _VISITS * rents[min(len(view.pieces(deed)), len(rents) - 1)] - loan
    return value * 3 // 2 if len(held) == len(group) else value


_VALUES = {"towers": _value_of_tiles, "sides": _value_to_a_side, "districts": _value_of_districts}


def building_yield(view: View, site: int) -> float:
    """The rent that the next building on a street adds, for each unit that it costs."""
    printed, level = view.squares[site], view.buildings(site)
    rents = printed.monopolist_rents if view.me.side == "monopolist" else printed.rents
    raised = rents[-1 if level == view.options.houses_per_hotel else level + 1]
    return (raised - view.rent(site)) / printed.house_price
