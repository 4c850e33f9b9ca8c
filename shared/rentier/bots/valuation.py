"""What deeds are worth to a player, for the house bot `trader`."""

from collections.abc import Collection

from rentier.bots.view import View
from rentier.rules.position import Player

# The share of a group's promise that counts while one street of it is missing.
_NEARLY = 0.12


def gain(view: View, player: Player, gets: Collection[int], gives: Collection[int] = ()) -> int:
    """How much better off the player is, in money, after getting and giving these deeds."""
    before = set(player.deeds)
    after = before.union(gets).difference(gives)
    groups = {view.group(deed) for deed in (*gets, *gives)}
    return sum(_value(view, group, after) - _value(view, group, before) for group in groups)


def _value(view: View, group: tuple[int, ...], deeds: set[int]) -> int:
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


def building_yield(view: View, site: int) -> float:
    """The rent that the next building on a street adds, for each unit that it costs."""
    printed, level = view.squares[site], view.buildings(site)
    raised = printed.rents[-1 if level == view.options.houses_per_hotel else level + 1]
    return (raised - view.rent(site)) / printed.house_price
