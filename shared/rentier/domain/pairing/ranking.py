"""Sorts the entrants into standings, by stage, points and tie-breaks."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

from rentier.domain.pairing.formats import format_of
from rentier.domain.pairing.history import Entrant, SeatedRound, Status
from rentier.domain.pairing.plan import Plan
from rentier.domain.pairing.scores import Scores
from rentier.domain.pairing.tables import LARGEST_TABLE
from rentier.domain.pairing.tie_breaks import TIE_BREAKS, TieBreakInput

_LOWEST_FIRST = ("disqualified", "place", *(name for name, each in TIE_BREAKS.items() if each.lower_wins))


class RankedEntrant(NamedTuple):
    """One line, with the fields of a `Placed` record.

    `points` are of the last stage reached, `opposition` is in hundredths, and `games` omits void ones.
    """

    rank: int
    entrant: int
    points: int
    wins: int
    opposition: int
    worth: int
    games: int
    status: Status
    stage: int
    tie_breaks: tuple[float, ...]
    decided_by: str


class Ranking:
    """`order` is everybody, best first. `seeding` is the order in which they came into the current stage."""

    def __init__(self, plan: Plan, entrants: Sequence[Entrant], rounds: Sequence[SeatedRound]) -> None:
        self._plan, self._entrants = plan, entrants
        self._draw = sorted(range(len(entrants)), key=lambda each: entrants[each].lot)
        self._scores = Scores(plan, entrants)
        self._stage, self._points, self._round = ([0] * len(entrants) for _ in range(3))
        self._place = [0.0] * len(entrants)
        self._columns: dict[str, Sequence[float]] = {}
        self.order = _by_seed(self._draw, entrants)
        stages = [(stage, list(its)) for stage, its in groupby(rounds, key=lambda each: each.stage)]
        for stage, its_rounds in stages or [(0, [])]:
            self.seeding = self.order
            self._add_stage(stage, its_rounds)
            self._sort(stage)
        if len(stages) < 2 and not plan.by_rating:
            self.seeding = self._draw

    def lines(self, status: Callable[[int], Status]) -> list[RankedEntrant]:
        scores, opposition = self._scores, self._scores.opposition()
        chain = list(zip(*(map(float, self._columns[name]) for name in self._plan.tie_breaks), strict=True))
        return [
            RankedEntrant(
                rank,
                each,
                self._points[each],
                scores.wins[each],
                opposition[each],
                scores.worth[each],
                scores.games[each],
                status(each),
                self._stage[each],
                chain[each],
                self._separating(self.order[rank - 2], each) if rank > 1 else "",
            )
            for rank, each in enumerate(self.order, start=1)
        ]

    def _separating(self, above: int, below: int) -> str:
        return next(name for name, values in self._columns.items() if values[above] != values[below])

    def _add_stage(self, number: int, rounds: Sequence[SeatedRound]) -> None:
        format = format_of(self._plan.stages[number])
        self._scores.add_stage(format, rounds)
        for each in rounds[0].entrants() if number else self._draw:
            self._stage[each], self._points[each] = number, self._scores.points[each]
            self._round[each], self._place[each] = 0, 0
        if format.ranks_by_place:
            for reached, seated in enumerate(rounds, start=1):
                self._add_places(reached, seated, format.stage.advance or 1)

    def _add_places(self, reached: int, seated: SeatedRound, advance: int) -> None:
        """Without a result, one stands below those who are through and above those who are out."""
        for each in seated.byes:
            self._round[each], self._place[each] = reached, 0
        for table in seated.tables:
            for each in table.seats:
                self._round[each], self._place[each] = reached, advance - 0.5
            for game in table.games.values():
                for place, each in enumerate(game.ranking):
                    self._place[each] = place
                for each in game.absent:
                    self._place[each] = max(LARGEST_TABLE, len(table.seats))

    def _sort(self, stage: int) -> None:
        columns: dict[str, Sequence[float]] = {
            "disqualified": [each.presence == "disqualified" for each in self._entrants],
            "stage": self._stage,
            "round": self._round,
            "place": self._place,
            "points": self._points,
        }
        for name in self._plan.tie_breaks:
            values = TIE_BREAKS[name].values(TieBreakInput(self._scores, self._draw, self.seeding, [*columns.values()]))
            # Those who were cut keep the values that cut them.
            kept = zip(values, self._columns.get(name, values), self._stage, strict=True)
            columns[name] = [now if reached == stage else then for now, then, reached in kept] if stage else values
        # Stable sorts, from the last criterion to the first.
        self._columns, self.order = columns, list(self._draw)
        for name in reversed(columns):
            self.order.sort(key=columns[name].__getitem__, reverse=name not in _LOWEST_FIRST)


def _by_seed(draw: Sequence[int], entrants: Sequence[Entrant]) -> list[int]:
    """The highest seed first, and those without one last."""
    return sorted(draw, key=lambda each: (entrants[each].seed is None, -(entrants[each].seed or 0)))
