"""Adds up each entrant's points, wins, worth and opposition."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from operator import add
from typing import Protocol

from rentier.domain.pairing.formats.base import Format
from rentier.domain.pairing.history import Entrant, SeatedRound, Sums, Table

# Divisible by any number of opponents. Means are summed exactly and rounded once, so that the truly level stay level.
_PARTS = 2520


class Scoring(Protocol):
    """What the scores need of a `Plan`."""

    @property
    def version(self) -> int: ...

    @property
    def missed_round_points(self) -> int: ...

    def points_at(self, seats: int) -> Sequence[int]: ...


class Scores:
    """Lists by entrant. Only points start afresh with a stage; the rest run over the whole tournament."""

    def __init__(self, plan: Scoring, entrants: Sequence[Entrant]) -> None:
        self._plan, self._count = plan, len(entrants)
        self.points, self.wins, self.games, self.worth, self.best_worth = (self._zeros() for _ in range(5))
        self._by_round: list[list[int]] = []
        self.rounds: list[SeatedRound] = []
        self.wins_by_bye, self.worth_by_bye = self._zeros(), self._zeros()
        self._opposition_parts = self._zeros()
        self._late = [(number, each) for number, each in enumerate(entrants) if each.late_by]

    def add_stage(self, format: Format, rounds: Sequence[SeatedRound]) -> None:
        scores = [self._add_round(format, each) for each in rounds]
        if not self.rounds:
            self._credit_late_entrants(scores)
        scored = [sum(each) for each in zip(self._zeros(), *scores, strict=True)]
        self.points = list(map(add, self.points, scored)) if format.stage.carry else scored
        self._by_round += scores
        self.rounds += rounds
        parts = self._zeros()
        for each in rounds:
            _add_opposition(parts, each.tables, scored)
        if self._plan.version > 1 and any(each.byes for each in rounds):
            self._credit_byes(format, rounds, parts)
        self._opposition_parts = list(map(add, self._opposition_parts, parts))

    def opposition(self) -> list[int]:
        """In hundredths of a point."""
        return [parts * 100 // _PARTS for parts in self._opposition_parts]

    def round_points(self) -> list[tuple[int, ...]]:
        """For each entrant, their points in each round."""
        return list(zip(*self._by_round, strict=True)) or [()] * self._count

    def _zeros(self) -> list[int]:
        return [0] * self._count

    def _add_round(self, format: Format, seated: SeatedRound) -> list[int]:
        """Returns its points."""
        seated.sums = seated.sums or _sums_of(self._plan, format, seated, self._count)
        sums = Sums(*(each + [0] * (self._count - len(each)) for each in seated.sums))
        self.wins = list(map(add, self.wins, sums.wins))
        self.games = list(map(add, self.games, sums.games))
        self.worth = list(map(add, self.worth, sums.worth))
        self.best_worth = list(map(max, self.best_worth, sums.best_worth))
        return sums.points

    def _credit_late_entrants(self, scores: Sequence[list[int]]) -> None:
        for number, entrant in self._late:
            if entrant.presence != "waiting":
                for missed in scores[: entrant.late_by]:
                    missed[number] = self._plan.missed_round_points

    def _credit_byes(self, format: Format, rounds: Sequence[SeatedRound], parts: list[int]) -> None:
        """A bye counts as a win against the holder's average opponent, with the average worth of their own wins.

        Where the holder has no such table or win in the stage yet, the average of the stage's winners stands in.
        """
        decided = [table for seated in rounds for table in seated.tables if table.games]
        tables = Counter(each for table in decided for each in table.seats)
        worths: defaultdict[int, list[int]] = defaultdict(list)
        for game in (game for table in decided for game in table.games.values() if game.ranking):
            worths[game.ranking[0]] += game.worth[:1]
        usual_parts = sum(map(parts.__getitem__, worths)) // max(1, sum(map(tables.__getitem__, worths)))
        usual_worth = sum(map(sum, worths.values())) // max(1, sum(map(len, worths.values())))
        games = format.games_at(format.stage.table_size)
        for each, byes in Counter(each for seated in rounds for each in seated.byes).items():
            parts[each] += parts[each] * byes // tables[each] if tables[each] else usual_parts * byes
            worth = sum(worths[each]) // len(worths[each]) if worths[each] else usual_worth
            self.wins_by_bye[each] += byes * games
            self.worth_by_bye[each] += byes * games * worth
            self.best_worth[each] = max(self.best_worth[each], worth)


def _add_opposition(parts: list[int], tables: Sequence[Table], scored: Sequence[int]) -> None:
    for table in tables:
        if table.games:
            total, share = sum(map(scored.__getitem__, table.seats)), _PARTS // (len(table.seats) - 1)
            for each in table.seats:
                parts[each] += (total - scored[each]) * share


def _sums_of(plan: Scoring, format: Format, seated: SeatedRound, entrants: int) -> Sums:
    sums = Sums(*([0] * entrants for _ in Sums._fields))
    games = format.games_at(len(seated.tables[0].seats)) if seated.tables else 1
    for table in seated.tables:
        _add_table(sums, table, plan.points_at(seats := len(table.seats)))
        if format.games_at(seats) != games:
            # An odd table plays more games or fewer, which must be neither a gift nor a penalty.
            for each in table.seats:
                sums.points[each] = (2 * sums.points[each] * games + seats) // (2 * seats)
    for each in seated.byes:
        sums.points[each] = plan.points_at(format.stage.table_size)[0] * games
    return sums


def _add_table(sums: Sums, table: Table, by_place: Sequence[int]) -> None:
    points, wins, games, worths, best_worth = sums
    for ranking, worth, _, void in table.games.values():
        if void:
            continue
        for each in table.seats:
            games[each] += 1
        if ranking:
            wins[ranking[0]] += 1
        for each, scored in zip(ranking, by_place, strict=False):
            points[each] += scored
        for each, amount in zip(ranking, worth, strict=False):
            worths[each] += amount
            if amount > best_worth[each]:
                best_worth[each] = amount
