"""What each group of a board earns. A *flow* is the rent to be expected from one rival in one game round."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import lru_cache
from math import fsum

from rentier.bots.expert.landing import Odds, long_run_odds, mean_throw, throw_odds
from rentier.rules.board import board_of
from rentier.rules.edition import Edition, Square

# Doubles add throws to a turn, and jail takes some away.
THROWS_PER_TURN = 1.1
# Up to here each house adds more rent than the last, and from here on less.
_BEST_LEVEL = 3
# Groups are compared by what they earn once this many typical prices are spent on them.
_USUAL_BUDGET = 5


@dataclass(frozen=True, slots=True, eq=False)
class Group:
    deeds: tuple[int, ...]
    bit: int  # a power of two of its own, so that a number can stand for a set of groups
    house_price: int  # 0 for stations and utilities
    loose: tuple[float, ...]  # the flow of one deed with no building, by how many of the group its owner has
    built: tuple[float, ...]  # the flow of the whole group, by its number of pieces; empty if it cannot be built on
    best_pieces: int  # the number at which it earns most for its cost
    houses: int  # that it holds before its first hotel
    promise: float  # its flow after the usual budget


@dataclass(frozen=True, slots=True, eq=False)
class Yields:
    squares: tuple[Square, ...]
    throws: tuple[Odds, ...]
    visits: tuple[float, ...]  # to each square, by one player in one game round
    laps: float  # in a game round
    unit: float  # the typical price of a deed, which makes figures independent of an edition's money
    groups: tuple[Group, ...]
    group_of: dict[int, Group]


@dataclass(frozen=True, slots=True)
class Curve:
    """The flow of a player's whole groups, by the cash put into them. Less than nothing means selling buildings."""

    budgets: tuple[float, ...]
    flows: tuple[float, ...]

    def at(self, budget: float) -> float:
        budgets, flows = self.budgets, self.flows
        above = bisect_right(budgets, budget)
        if above == len(budgets):
            return flows[-1]
        if not above:
            return flows[0]
        low, base = budgets[above - 1], flows[above - 1]
        return base + (flows[above] - base) * (budget - low) / (budgets[above] - low)


@lru_cache(maxsize=16)
def yields_of(edition: Edition, houses_per_hotel: int) -> Yields:
    board, throws = board_of(edition), throw_odds(edition)
    visits = tuple(share * THROWS_PER_TURN for share in long_run_odds(throws))
    unit = max(1, sum(board.squares[deed].price for deed in board.deeds) / max(1, len(board.deeds)))
    all_deeds = dict.fromkeys(board.group[deed] for deed in board.deeds)
    groups = tuple(_group(edition, deeds, visits, houses_per_hotel, unit) for deeds in all_deeds)
    laps = THROWS_PER_TURN * mean_throw(edition) / board.size
    group_of = {deed: group for group in groups for deed in group.deeds}
    return Yields(board.squares, throws, visits, laps, unit, groups, group_of)


def rent_at(street: Square, level: int, houses_per_hotel: int) -> int:
    """Of a street in a whole group."""
    return street.rents[-1 if level > houses_per_hotel else level] * (1 if level else 2)


def _group(edition: Edition, deeds: tuple[int, ...], visits: tuple[float, ...], per_hotel: int, unit: float) -> Group:
    squares, size = edition.squares, len(deeds)
    kind = squares[deeds[0]].kind
    times = mean_throw(edition) if kind == "utility" else 1
    columns = [0] * size if kind == "street" else range(size)
    loose = (0.0, *(times * fsum(visits[x] * squares[x].rents[column] for x in deeds) / size for column in columns))
    if kind != "street":
        return Group(deeds, 1 << deeds[0], 0, loose, (), 0, 0, 0.0)
    built = [2 * size * loose[1]]
    for level in range(per_hotel + 1):
        rises = (
            visits[x] * (rent_at(squares[x], level + 1, per_hotel) - rent_at(squares[x], level, per_hotel))
            for x in deeds
        )
        for rise in sorted(rises, reverse=True):
            built.append(built[-1] + rise)
    price = max(1, *(squares[deed].house_price for deed in deeds))
    promise = Curve(tuple(price * count for count in range(len(built))), tuple(built)).at(_USUAL_BUDGET * unit)
    best = size * min(_BEST_LEVEL, per_hotel + 1)
    return Group(deeds, 1 << deeds[0], price, loose, tuple(built), best, size * per_hotel, promise)


@lru_cache(maxsize=1024)
def best_promise(yields: Yields, bits: int) -> float:
    return max((group.promise for group in yields.groups if group.bit & bits), default=0)


@lru_cache(maxsize=4096)
def curve_of(held: tuple[tuple[Group, int, int], ...], bank_houses: int) -> Curve:
    """Each whole group comes with its number of pieces, and with what it would cost to redeem."""
    held = tuple(sorted(held, key=lambda each: -each[0].promise))
    order = [(each, piece) for each in held for piece in range(each[0].best_pieces)]
    order += [(each, piece) for each in held for piece in range(each[0].best_pieces, len(each[0].built) - 1)]
    now = fsum(group.built[pieces] for group, pieces, _ in held)
    points, budget, flow = [(0.0, now)], 0.0, now
    for (group, pieces, _), piece in reversed(order):
        if piece < pieces:
            budget, flow = budget - group.house_price / 2, flow - group.built[piece + 1] + group.built[piece]
            points.append((budget, flow))
    points.reverse()
    budget, flow = 0.0, now
    for (group, pieces, loans), piece in order:
        if piece >= pieces and (bank_houses > 0 or pieces >= group.houses):
            bank_houses -= piece < group.houses
            budget += group.house_price + loans * (piece == pieces)
            flow += group.built[piece + 1] - group.built[piece]
            points.append((budget, flow))
    return Curve(*zip(*points, strict=True))
