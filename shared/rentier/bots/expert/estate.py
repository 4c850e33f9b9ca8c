"""What a set of deeds amounts to, whoever holds it."""

from collections.abc import Container, Iterable
from dataclasses import dataclass

from rentier.bots.expert.yields import Curve, Group, Yields, curve_of
from rentier.rules.position import Position

_NO_GROUPS = Curve((0.0,), (0.0,))


@dataclass(slots=True)
class Estate:
    curve: Curve = _NO_GROUPS
    credit: int = 0  # what mortgaging the deeds outside whole groups would raise
    means: float = 0  # what selling and mortgaging everything would raise
    equity: int = 0  # the deeds' prices above their mortgage values
    buildings: int = 0  # at cost
    loans: int = 0
    loose_flow: float = 0  # of the deeds outside whole groups, once redeemed
    # The promise of colour groups, by how near each is to being whole.
    whole: float = 0
    one_to_buy: float = 0
    more_to_buy: float = 0
    one_to_trade: float = 0
    more_to_trade: float = 0


def estate_of(position: Position, yields: Yields, deeds: Iterable[int], unsold: Container[int]) -> Estate:
    estate = Estate()
    held: dict[Group, list[int]] = {}
    for deed in deeds:
        held.setdefault(yields.group_of[deed], []).append(deed)
    whole = []
    for group, mine in held.items():
        credit = loans = 0
        for deed in mine:
            printed = yields.squares[deed]
            estate.equity += printed.price - printed.mortgage
            if position.is_mortgaged(deed):
                loans += printed.mortgage
            else:
                credit += printed.mortgage
        estate.loans += loans
        estate.means += credit
        if group.built and len(mine) == len(group.deeds):
            pieces = sum(map(position.buildings, mine))
            whole.append((group, pieces, loans + loans * position.edition.interest_percent // 100))
            estate.buildings += pieces * group.house_price
            estate.whole += group.promise
        else:
            estate.credit += credit
            estate.loose_flow += len(mine) * group.loose[len(mine)]
            _add_prospect(estate, group, len(mine), unsold)
    estate.means += estate.buildings / 2
    if whole:
        estate.curve = curve_of(tuple(whole), position.bank_houses)
    return estate


def _add_prospect(estate: Estate, group: Group, held: int, unsold: Container[int]) -> None:
    missing, for_sale = len(group.deeds) - held, sum(map(unsold.__contains__, group.deeds))
    if missing == 1 and held > 1:
        if for_sale:
            estate.one_to_buy += group.promise
        else:
            estate.one_to_trade += group.promise
    elif missing == 1:  # half of a pair is as near to a group as two of three, but its rival is as near too
        if for_sale:
            estate.one_to_buy += group.promise
        else:
            estate.one_to_trade += group.promise / 2
            estate.more_to_trade += group.promise / 2
    elif for_sale == missing:
        estate.more_to_buy += group.promise
    else:
        estate.more_to_trade += group.promise
