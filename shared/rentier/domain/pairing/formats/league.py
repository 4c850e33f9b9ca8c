"""League: everybody meets everybody, by a timetable that the draw fixes."""

from collections.abc import Collection, Sequence

from rentier.domain.pairing.byes import choose_byes
from rentier.domain.pairing.formats.base import Format, Pairing, PairingInput, Tables
from rentier.domain.pairing.history import SeatedRound
from rentier.domain.pairing.league_meetings import LeagueMeetings
from rentier.domain.pairing.league_timetable import timetable
from rentier.domain.pairing.stages import MOST_ROUNDS, PlanError
from rentier.domain.pairing.tables import table_counts


class League(Format):
    pairs_by_standing = False
    _meetings: LeagueMeetings | None = None  # kept between rounds only to save counting every meeting again

    def rounds_for(self, entrants: int) -> int:
        """The fewest that have a meeting for every pair."""
        counts = table_counts(entrants, self.stage.table_size, self.stage.most_seats)
        return -(-entrants * (entrants - 1) // sum(seats * (seats - 1) * count for seats, count in counts))

    def check_field(self, entrants: int) -> None:
        if entrants > 1 and (rounds := self.rounds_for(entrants)) > MOST_ROUNDS:
            raise PlanError(
                f"A league of {entrants:,} at tables of {self.stage.table_size} takes {rounds:,} rounds "
                f"and the limit is {MOST_ROUNDS}, so play Swiss rounds or make a cut first."
            )

    def pair(self, given: PairingInput) -> Pairing:
        starters = given.played[0].entrants() if given.played else given.field
        roster = sorted(starters, key=lambda each: (given.entrants[each].lot, each))
        make_round = self._round_of_version_1 if given.version == 1 else self._round
        tables, byes = make_round(roster, set(given.field), given.played)
        return [given.seats.arrange(table) for table in tables] if self.stage.table_size > 2 else tables, byes

    def _round(self, roster: Sequence[int], present: set[int], played: Sequence[SeatedRound]) -> Pairing:
        """The timetable stands whoever leaves. Their seats stay empty, and anybody left alone has a bye."""
        planned = [tuple(filter(present.__contains__, table)) for table in self._planned(roster, len(played))]
        tables = [table for table in planned if len(table) > 1]
        return tables, tuple(sorted(present.difference(*tables)))

    def _planned(self, roster: Sequence[int], played: int) -> Tables:
        """The next round, as it would be if nobody had left."""
        size, most = self.stage.table_size, self.stage.most_seats
        if size == 2:
            return _round_robin(roster, played)
        if tables := self._from_the_timetable(roster, played):
            return tables
        meetings = self._meetings or LeagueMeetings(roster)
        while meetings.rounds < played:
            meetings.note_round(meetings.next_round(set(roster), size, most))
            self._meetings = meetings
        return meetings.next_round(set(roster), size, most)

    def _from_the_timetable(self, roster: Sequence[int], played: int) -> Tables:
        """Empty if the field is too large to plan ahead."""
        planned = timetable(len(roster), self.stage.table_size, self.forecast(len(roster))[0], self.stage.most_seats)
        return [tuple(roster[place] for place in table) for table in planned[played]] if planned else []

    def _round_of_version_1(self, roster: Sequence[int], present: set[int], played: Sequence[SeatedRound]) -> Pairing:
        """Once somebody has left, each round is made anew from those who remain."""
        if self.stage.table_size == 2:
            return _round_robin_of_version_1(roster, present, played)
        intact = len(present) == len(roster) and all(each.players == len(roster) for each in played)
        if intact and (tables := self._from_the_timetable(roster, len(played))):
            return tables, ()
        meetings = self._meetings or LeagueMeetings(roster)
        for seated in played[meetings.rounds :]:
            meetings.note_round([table.seats for table in seated.tables])
            self._meetings = meetings
        return meetings.next_round(present, self.stage.table_size, self.stage.most_seats), ()


def _round_robin(roster: Sequence[int], played: int) -> Tables:
    """Tables of two, by the circle method. Going first alternates, and a second cycle turns every table round."""
    ring = len(roster) - 1 + len(roster) % 2
    cycle, turn = divmod(played, ring)
    pairs = [(turn, ring) if turn % 2 else (ring, turn)] if ring < len(roster) else []
    for gap in range(1, ring // 2 + 1):
        one, other = (turn + gap) % ring, (turn - gap) % ring
        pairs.append((one, other) if gap % 2 else (other, one))
    return [(roster[other], roster[one]) if cycle % 2 else (roster[one], roster[other]) for one, other in pairs]


def _round_robin_of_version_1(
    roster: Sequence[int], present: Collection[int], played: Sequence[SeatedRound]
) -> Pairing:
    """Those whose opponents have left play each other, even a second time."""
    due = [pair for pair in _round_robin(roster, len(played)) if all(each in present for each in pair)]
    fixed = [each for pair in due for each in pair]
    spare = sorted(set(present).difference(fixed))
    byes = choose_byes(spare + fixed, len(present) % 2, played)
    tables = [pair for pair in due if set(pair).isdisjoint(byes)]
    spare = sorted(set(present).difference(byes, *tables))
    return tables + list(zip(spare[::2], spare[1::2], strict=True)), byes
