"""What a set of deeds amounts to, whoever holds it."""

from collections.abc import Iterable, Mapping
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
    # Of the colour groups that the bank has sold out, as sums of `Group.bit`.
    lacks_one: int = 0
    has_one: int = 0


class Estates:
    """The estates that the deeds of one position can make. `selling` is a deed that counts as sold."""

    def __init__(self, position: Position, yields: Yields, selling: int | None) -> None:
        self._position, self._yields = position, yields
        self._mortgaged = set(filter(position.is_mortgaged, yields.group_of))
        self._for_sale: Mapping[Group, int] = {
            group: sum([position.owner(deed) is None and deed != selling for deed in group.deeds])
            for group in yields.groups
        }
        self._known: dict[tuple[int, ...], Estate] = {}

    def of(self, deeds: tuple[int, ...]) -> Estate:
        if (estate := self._known.get(deeds)) is None:
            estate = self._known[deeds] = self._appraise(deeds)
        return estate

    def _appraise(self, deeds: Iterable[int]) -> Estate:
        position, estate, whole = self._position, Estate(), []
        held: dict[Group, list[int]] = {}
        for deed in deeds:
            held.setdefault(self._yields.group_of[deed], []).append(deed)
        for group, mine in held.items():
            credit, loans = self._add_deeds(estate, mine)
            if group.built and len(mine) == len(group.deeds):
                pieces = sum(map(position.buildings, mine))
                whole.append((group, pieces, loans + loans * position.edition.interest_percent // 100))
                estate.buildings += pieces * group.house_price
                estate.whole += group.promise
            else:
                estate.credit += credit
                estate.loose_flow += len(mine) * group.loose[len(mine)]
                if group.built:
                    _add_prospect(estate, group, len(mine), self._for_sale[group])
        if whole:
            estate.means += estate.buildings / 2
            estate.curve = curve_of(tuple(whole), position.bank_houses)
        return estate

    def _add_deeds(self, estate: Estate, deeds: list[int]) -> tuple[int, int]:
        """Returns what can still be borrowed on them, and what has been."""
        credit = loans = 0
        for deed in deeds:
            printed = self._yields.squares[deed]
            estate.equity += printed.price - printed.mortgage
            if deed in self._mortgaged:
                loans += printed.mortgage
            else:
                credit += printed.mortgage
        estate.loans += loans
        estate.means += credit
        return credit, loans


def _add_prospect(estate: Estate, group: Group, held: int, for_sale: int) -> None:
    missing = len(group.deeds) - held
    if for_sale == missing == 1:
        estate.one_to_buy += group.promise
    elif for_sale == missing:
        estate.more_to_buy += group.promise
    elif missing > 1:
        estate.more_to_trade += group.promise
    elif held > 1:
        estate.one_to_trade += group.promise
    else:  # half of a pair is as near to a group as two of three, but its rival is as near too
        estate.one_to_trade += group.promise / 2
        estate.more_to_trade += group.promise / 2
    if not for_sale:
        estate.lacks_one += group.bit * (missing == 1)
        estate.has_one += group.bit * (held == 1)
