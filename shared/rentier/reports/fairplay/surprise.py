"""Measures how unusual it is for a player to give up so much where one rival stood to gain."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from rentier.reports.fairplay.summary import ChoiceCounts, Dealings, Field, Measure, Toward
from rentier.reports.fairplay.tails import log_binomial_tail

# The size of a slip, in typical prices, for a player and a field that are never seen to make one.
_SMALLEST_SLIP = 0.15
# Whoever is careless in one way is allowed slips up to this size in every other.
_WEAK_PLAYERS_SLIP = 1.0
# The field's standard is set a third of the way from its most careful player, where a few odd ones cannot move it.
_STANDARD = 1 / 3
# A rival who asks everybody for too much is allowed this multiple of what that usually brings.
_ALLOWED_MULTIPLE = 3
_STREAKY: tuple[Measure, ...] = ("resignation", "overbid", "sacrifice")
_SIGNS_OF_WEAKNESS: tuple[Measure, ...] = ("trade", "spare_bid", "sacrifice")


@dataclass(frozen=True, slots=True)
class Surprise:
    """`size` is minus the logarithm of a tail chance. `usual` is the cost at their rate with everybody else.

    `or_else` is another rival whom the same choices fit about as well.
    """

    toward: Toward
    size: float
    cost: float
    usual: float
    or_else: str = ""


def surprises(field: Field) -> Iterator[Surprise]:
    """Costs are counted in slips of the player's own usual size. Each should fall where its occasion does."""
    standards = _standards(field)
    for toward, counts in field.toward.items():
        if not counts.cost or not counts.occasion:
            continue
        rest = field.habits[toward.giver, toward.measure].without(counts)
        rate, slip = standards[toward.measure]
        weakness = _weakness(field, toward)
        slip = max(slip, _slip(rest), weakness if toward.measure in _STREAKY else min(weakness, _WEAK_PLAYERS_SLIP))
        cost = _traded_away(field, toward) if toward.measure == "trade" else counts.cost
        elsewhere, share = max(rest.cost, rate * rest.occasion), counts.occasion / (counts.occasion + rest.occasion)
        if size := -log_binomial_tail(cost / slip, elsewhere / slip, share):
            yield Surprise(toward, size, cost, rest.cost * counts.occasion / rest.occasion)


def _slip(counts: ChoiceCounts) -> float:
    """The size of the choice that a unit of cost typically came from, drawn towards the smallest."""
    return max(_SMALLEST_SLIP, (counts.squares + _SMALLEST_SLIP**2) / (counts.cost + _SMALLEST_SLIP))


def _standards(field: Field) -> dict[Measure, tuple[float, float]]:
    """For each measure, the least rate of cost and the least slip that anybody is allowed."""
    counts_by_measure: defaultdict[Measure, list[ChoiceCounts]] = defaultdict(list)
    for (_, measure), counts in field.habits.items():
        if counts.occasion:
            counts_by_measure[measure].append(counts)
    return {
        measure: (_standard([each.cost / each.occasion for each in found]), _standard(list(map(_slip, found))))
        for measure, found in counts_by_measure.items()
    }


def _standard(values: list[float]) -> float:
    return sorted(values)[int((len(values) - 1) * _STANDARD)]


def _weakness(field: Field, toward: Toward) -> float:
    """What the player throws away in a game. It stands in for a habit, where choices are rare or come in runs."""
    lost = 0.0
    for measure in _SIGNS_OF_WEAKNESS:
        if measure == toward.measure == "trade":
            continue  # `_slip` has these already, and a few small gifts to others should not hide a large one
        theirs = field.toward.get(toward._replace(measure=measure), ChoiceCounts())
        lost += field.habits.get((toward.giver, measure), ChoiceCounts()).without(theirs).cost
    return lost / field.games[toward.giver]


def _traded_away(field: Field, toward: Toward) -> float:
    """Only trades that were made count, and not one that the taker tries on everybody and the giver never refuses."""
    giver, taker = toward.giver, toward.taker
    between = field.dealings.get((giver, taker), Dealings())
    if not between.granted:
        return between.offered_and_taken
    together = field.toward[toward].occasion
    apart = field.habits[taker, "trade"].occasion - together
    asks_of_others = (field.asked_by[taker].asked - between.asked) * together / apart if apart > 0 else 0.0
    everybody = field.asked_of[giver]
    yields = (everybody.granted - between.granted + 1) / (everybody.asked - between.asked + 1)
    return between.offered_and_taken + max(0.0, between.granted - asks_of_others * yields * _ALLOWED_MULTIPLE)
