"""Whole tournaments with withdrawals, late entries, void tables, absences and corrections."""

import random

import pytest

from rentier.domain.pairing.competition import Competition
from rentier.domain.pairing.formats import FORMATS, stages_of
from rentier.domain.pairing.plan import Plan
from rentier.domain.pairing.stages import Stage
from rentier.domain.pairing.tie_breaks import TIE_BREAKS
from tests.pairing.playing import placed, rotations, still_in

MIXED = (Stage("knockout", 1, 3, advance=2), Stage("league", 3, 4, cut=9), Stage("duplicate", 2, 2, cut=5, carry=True))


class Day:
    """Keeps a log, as the service does."""

    def __init__(self, plan, luck):
        self.competition, self.luck = Competition(plan), luck
        self.log, self.games, self.entrants = [], [], 0

    def tell(self, method, *arguments):
        self.log.append((method, arguments))
        getattr(self.competition, method)(*arguments)

    def enter(self):
        luck = self.luck
        self.tell("enter", luck.getrandbits(64), luck.choice(["", "", "a", "b"]), luck.random(), luck.random() < 0.9)
        self.entrants += 1

    def decide(self, round, table, rotation, seats):
        ranking = self.luck.sample(seats, len(seats)) if self.luck.random() < 0.85 else []
        absent = [each for each in seats if self.luck.random() < 0.1]
        self.tell("decide", round, table, rotation, ranking, [self.luck.randrange(3) for _ in ranking], absent)

    def upset(self):
        for method in self.luck.choices(["withdraw", "check_in", "disqualify"], [3, 6, 1], k=self.luck.randrange(4)):
            self.tell(method, self.luck.randrange(self.entrants))
        if self.competition.takes_entries and self.luck.random() < 0.5:
            self.enter()
        if self.games:
            self.decide(*self.luck.choice(self.games))

    def play(self, paired):
        self.tell("begin_round", paired.stage)
        for number, seats in enumerate(paired.tables, start=1):
            self.tell("seat", number, seats)
        for each in paired.byes:
            self.tell("give_bye", each)
        assert still_in(self.competition, self.entrants) == placed(paired)
        assert self.competition.expected_rounds in (paired.expected_rounds, self.competition.round)
        for number, seats in enumerate(paired.tables, start=1):
            for rotation in rotations(paired, seats):
                self.games.append((self.competition.round, number, rotation, seats))
                self.decide(*self.games[-1])

    def replayed(self):
        """From the log alone, with the results last and those of different games in another order."""
        twin = Competition(self.competition.plan)
        for method, arguments in self.log:
            if method != "decide":
                getattr(twin, method)(*arguments)
        results = list({arguments[:3]: arguments for method, arguments in self.log if method == "decide"}.values())
        for arguments in reversed(results):
            twin.decide(*arguments)
        return twin


def run(format, seed):
    luck = random.Random(seed)
    stages = MIXED if format == "mixed" else stages_of(format, table_size=2 + seed % 5)
    chain = luck.sample([name for name in TIE_BREAKS if name != "lot"], 3)
    day = Day(Plan(stages, tie_breaks=chain, missed_round_points=3, by_rating=seed % 2 == 0), luck)
    competition = day.competition
    for _ in range(luck.randrange(2, 24)):
        day.enter()
    day.upset()
    while competition.has_next_round:
        before, paired = still_in(competition, day.entrants), competition.pair()
        assert len(before) == competition.players_in
        assert set(placed(paired)) <= set(before)
        assert placed(paired) == before or competition.next_is_cut
        stage = stages[paired.stage]
        if paired.byes and stage.format != "league":
            assert stage.table_size == 2
            assert stage.format == "knockout" or len(paired.byes) == 1
        assert day.replayed().pair() == paired
        day.play(paired)
        competition.standings()
        day.upset()
    return day


def check(day):
    lines, twin = day.competition.standings(), day.replayed()
    assert (lines, day.competition.ratings()) == (twin.standings(), twin.ratings())
    assert sorted(line.entrant for line in lines) == list(range(day.entrants))
    assert [bool(line.decided_by) for line in lines] == [line.rank > 1 for line in lines]
    reached = [(line.status == "disqualified", -line.stage) for line in lines]
    assert reached == sorted(reached)


@pytest.mark.parametrize("format", [*FORMATS, "mixed"])
def test_whatever_happens_all_are_placed_and_the_log_gives_the_same_again(format):
    for seed in range(10):
        check(run(format, seed))


@pytest.mark.long
@pytest.mark.parametrize("format", [*FORMATS, "mixed"])
def test_the_same_holds_on_many_more_days(format):
    for seed in range(10, 60):
        check(run(format, seed))
