"""The tie-breaks. A new one takes a function here, and a line in `TIE_BREAKS`."""

from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate, combinations
from operator import add
from typing import NamedTuple

from rentier.domain.pairing.scores import Scores


class TieBreakInput(NamedTuple):
    scores: Scores
    draw: Sequence[int]  # the entrants in order of lot
    seeding: Sequence[int]  # the entrants in the order in which they came into the stage
    earlier: Sequence[Sequence[float]]  # the values, by entrant, of all that counts before this tie-break


class TieBreak(NamedTuple):
    values: Callable[[TieBreakInput], Sequence[float]]  # by entrant
    lower_wins: bool = False


def _wins(given: TieBreakInput) -> list[int]:
    """The games that one won, and one's byes."""
    return list(map(add, given.scores.wins, given.scores.wins_by_bye))


def _opposition(given: TieBreakInput) -> list[float]:
    """The mean points of one's opponents at each table, added over the rounds."""
    return [hundredths / 100 for hundredths in given.scores.opposition()]


def _worth(given: TieBreakInput) -> list[int]:
    """One's worth at the end of each game, added up."""
    return list(map(add, given.scores.worth, given.scores.worth_by_bye))


def _head_to_head(given: TieBreakInput) -> list[int]:
    """How often one finished above the others who are still level, less how often below."""
    # A balance within the whole group, since three who beat each other in a ring have no order pair by pair.
    level = list(zip(*given.earlier, strict=True))
    balance = [0] * len(level)
    for game in (game for seated in given.scores.rounds for table in seated.tables for game in table.games.values()):
        for above, below in combinations(game.ranking + game.absent, 2):
            if level[above] == level[below] and above in game.ranking:
                balance[above] += 1
                balance[below] -= 1
    return balance


def _best_rounds(given: TieBreakInput) -> list[int]:
    """One's points in all rounds but the worst."""
    return [sum(points) - min(points, default=0) for points in given.scores.round_points()]


def _progress(given: TieBreakInput) -> list[int]:
    """One's running total after each round, added up, which favours early points."""
    return [sum(accumulate(points)) for points in given.scores.round_points()]


def _places_in(order: Sequence[int]) -> list[int]:
    """From 1, by entrant."""
    places = [0] * len(order)
    for place, each in enumerate(order, start=1):
        places[each] = place
    return places


TIE_BREAKS: Mapping[str, TieBreak] = {
    "wins": TieBreak(_wins),
    "opposition": TieBreak(_opposition),
    "worth": TieBreak(_worth),
    "head_to_head": TieBreak(_head_to_head),
    "best_rounds": TieBreak(_best_rounds),
    "progress": TieBreak(_progress),
    "best_worth": TieBreak(lambda given: given.scores.best_worth),
    "seed": TieBreak(lambda given: _places_in(given.seeding), lower_wins=True),
    "lot": TieBreak(lambda given: _places_in(given.draw), lower_wins=True),
}
DEFAULT_TIE_BREAKS = ("wins", "opposition", "worth", "lot")
