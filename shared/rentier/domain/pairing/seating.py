"""The tables of a round, in whichever format."""

from collections.abc import Sequence

from rentier.domain.pairing.byes import bye_candidates, choose_byes
from rentier.domain.pairing.facts import Entrant, SeatedRound
from rentier.domain.pairing.league import League
from rentier.domain.pairing.matching import swiss_pairs
from rentier.domain.pairing.plan import Plan
from rentier.domain.pairing.round_robin import fixtures, round_robin_version_1
from rentier.domain.pairing.seats import Seats
from rentier.domain.pairing.seeded import seeded_round
from rentier.domain.pairing.stages import KNOCKOUT, LEAGUE, SINGLE, half_bracket
from rentier.domain.pairing.swiss import swiss_round
from rentier.domain.pairing.timetable import timetable

# Where one club is most of a large field, every table has a clash that no search can undo.
_MOST_SEARCHES = 24

Tables = list[tuple[int, ...]]


class RoundMaker:
    """Reads `entrants` and `rounds` as they grow."""

    def __init__(self, plan: Plan, entrants: Sequence[Entrant], rounds: Sequence[SeatedRound]) -> None:
        self._plan, self._entrants, self._rounds = plan, entrants, rounds
        self.seats = Seats()
        # Kept between rounds only to save counting every meeting again.
        self._leagues: dict[int, League] = {}

    def next_round(self, number: int, field: Sequence[int]) -> tuple[Tables, tuple[int, ...]]:
        """The tables and byes of a round of stage `number`. `field` is best first."""
        stage = self._plan.stages[number]
        played = [each for each in self._rounds if each.stage == number]
        if stage.format == SINGLE:
            return [tuple(sorted(field))], ()
        if not self._plan.version:
            return swiss_round(field, self._earlier()), ()
        if stage.format == LEAGUE:
            return self._league_round(number, field, played)
        seeded = not played and (not stage.carry if number else self._plan.by_rating)
        if self._plan.version > 1 and stage.table_size == 2 and not (seeded or stage.format == KNOCKOUT):
            may_rest = bye_candidates(field[::-1], self._rounds) if len(field) % 2 else []
            tables, byes = swiss_pairs(field, self._earlier(), self._clubs_of(field), may_rest)
            return [self.seats.arrange(table) for table in tables], byes
        if stage.format == KNOCKOUT:
            spare = 2 * half_bracket(len(field)) - len(field) if stage.table_size == 2 else 0
            byes = choose_byes(field, spare, played)
        else:
            byes = choose_byes(field[::-1], len(field) % 2 if stage.table_size == 2 else 0, self._rounds)
        resting = set(byes)
        order = [each for each in field if each not in resting]
        clubs = self._clubs_of(order)
        if seeded or stage.format == KNOCKOUT:
            tables = seeded_round(order, self._earlier(), stage.table_size, clubs, stage.most_seats)
        else:
            tables = swiss_round(order, self._earlier(), stage.table_size, clubs, _MOST_SEARCHES, stage.most_seats)
        return [self.seats.arrange(table) for table in tables], byes

    def _clubs_of(self, entrants: Sequence[int]) -> list[str]:
        return [self._entrants[each].club for each in entrants]

    def _earlier(self) -> Tables:
        return [table.seats for seated in self._rounds for table in seated.tables]

    def _league_round(
        self, number: int, field: Sequence[int], played: Sequence[SeatedRound]
    ) -> tuple[Tables, tuple[int, ...]]:
        """The timetable stands whoever leaves. Their seats stay empty, and anybody left alone has a bye."""
        roster = sorted(played[0].entrants() if played else field, key=lambda each: (self._entrants[each].lot, each))
        if self._plan.version == 1:
            return self._league_round_version_1(number, roster, field, played)
        present = set(field)
        planned = [tuple(filter(present.__contains__, table)) for table in self._planned(number, roster, len(played))]
        tables = [table for table in planned if len(table) > 1]
        if self._plan.stages[number].table_size > 2:
            tables = [self.seats.arrange(table) for table in tables]
        return tables, tuple(sorted(present.difference(*tables)))

    def _planned(self, number: int, roster: Sequence[int], played: int) -> Tables:
        """The next round of a league, as it would be if nobody had left."""
        stage = self._plan.stages[number]
        size, most = stage.table_size, stage.most_seats
        if size == 2:
            return fixtures(roster, played)
        if planned := timetable(len(roster), size, stage.forecast(len(roster))[0], most):
            return [tuple(roster[place] for place in table) for table in planned[played]]
        league = self._leagues.get(number) or League(roster)
        while league.rounds < played:
            league.note_round(league.next_round(set(roster), size, most))
            self._leagues[number] = league
        return league.next_round(set(roster), size, most)

    def _league_round_version_1(
        self, number: int, roster: Sequence[int], field: Sequence[int], played: Sequence[SeatedRound]
    ) -> tuple[Tables, tuple[int, ...]]:
        """Once somebody has left, each round is made anew from those who remain."""
        stage = self._plan.stages[number]
        size, most = stage.table_size, stage.most_seats
        if size == 2:
            return round_robin_version_1(roster, set(field), played)
        intact = len(field) == len(roster) and all(each.players == len(roster) for each in played)
        if intact and (planned := timetable(len(roster), size, stage.forecast(len(roster))[0], most)):
            return [self.seats.arrange([roster[place] for place in table]) for table in planned[len(played)]], ()
        league = self._leagues.get(number) or League(roster)
        for seated in played[league.rounds :]:
            league.note_round([table.seats for table in seated.tables])
            self._leagues[number] = league
        return [self.seats.arrange(table) for table in league.next_round(set(field), size, most)], ()
