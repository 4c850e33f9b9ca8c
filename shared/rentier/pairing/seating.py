"""The tables of a round, in whichever format."""

from collections.abc import Sequence

from rentier.pairing.byes import choose_byes
from rentier.pairing.facts import Entrant, SeatedRound
from rentier.pairing.league import League
from rentier.pairing.plan import Plan
from rentier.pairing.round_robin import round_robin
from rentier.pairing.seats import Seats
from rentier.pairing.seeded import seeded_round
from rentier.pairing.stages import KNOCKOUT, LEAGUE, SINGLE, half_bracket
from rentier.pairing.swiss import swiss_round
from rentier.pairing.timetable import timetable

# Where one club is most of a large field, every table has a clash that no search can undo.
_MOST_SEARCHES = 24

Tables = list[tuple[int, ...]]


class Seating:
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
        if stage.format == KNOCKOUT:
            spare = 2 * half_bracket(len(field)) - len(field) if stage.table_size == 2 else 0
            byes = choose_byes(field, spare, played)
        else:
            byes = choose_byes(field[::-1], len(field) % 2 if stage.table_size == 2 else 0, self._rounds)
        resting = set(byes)
        order = [each for each in field if each not in resting]
        clubs = [self._entrants[each].club for each in order]
        seeded = not played and (not stage.carry if number else self._plan.by_rating)
        if seeded or stage.format == KNOCKOUT:
            tables = seeded_round(order, self._earlier(), stage.table_size, clubs, stage.most_seats)
        else:
            tables = swiss_round(order, self._earlier(), stage.table_size, clubs, _MOST_SEARCHES, stage.most_seats)
        return [self.seats.arrange(table) for table in tables], byes

    def _earlier(self) -> Tables:
        return [table.seats for seated in self._rounds for table in seated.tables]

    def _league_round(
        self, number: int, field: Sequence[int], played: Sequence[SeatedRound]
    ) -> tuple[Tables, tuple[int, ...]]:
        stage = self._plan.stages[number]
        size, most = stage.table_size, stage.most_seats
        roster = sorted(played[0].entrants() if played else field, key=lambda each: (self._entrants[each].lot, each))
        if size == 2:
            return round_robin(roster, set(field), played)
        intact = len(field) == len(roster) and all(each.players == len(roster) for each in played)
        if intact and (planned := timetable(len(roster), size, stage.course(len(roster))[0], most)):
            return [self.seats.arrange([roster[place] for place in table]) for table in planned[len(played)]], ()
        league = self._leagues.get(number) or League(roster)
        for seated in played[league.rounds :]:
            league.note_round([table.seats for table in seated.tables])
            self._leagues[number] = league
        return [self.seats.arrange(table) for table in league.next_round(set(field), size, most)], ()
