"""Playing a competition as the service does."""

import random
from collections import Counter, namedtuple
from itertools import combinations

from rentier.domain.pairing.competition import Competition
from rentier.domain.pairing.formats import stages_of
from rentier.domain.pairing.plan import POINTS, Plan

Result = namedtuple("Result", "seats ranking worth")
Line = namedtuple("Line", "rank entrant points wins opposition worth")


def standings(draw, results, points=POINTS):
    """After these tables, each in a round of its own. Entrants are called as in `draw`, which is in order of lot."""
    competition = Competition(Plan(stages_of("swiss", 100), {**POINTS, **points}))
    number = {entrant: competition.enter(lot) for lot, entrant in enumerate(draw)}
    for result in results:
        seat(competition, [[number[each] for each in result.seats]])
        competition.decide(competition.round, 1, 0, [number[each] for each in result.ranking], result.worth)
    return [Line(x.rank, draw[x.entrant], x.points, x.wins, x.opposition, x.worth) for x in competition.standings()]


def entered(entrants, stages="swiss", *, rounds=0, size=4, clubs=0, **terms):
    """The lot is in the order of entry."""
    competition = Competition(Plan(stages_of(stages, rounds, size) if isinstance(stages, str) else stages, **terms))
    for number in range(entrants):
        competition.enter(number, f"club {number % clubs}" if clubs else "")
    return competition


def seat(competition, tables, byes=(), stage=0):
    competition.begin_round(stage)
    for number, seats in enumerate(tables, start=1):
        competition.seat(number, seats)
    for each in byes:
        competition.give_bye(each)


def finish(competition, *rankings, stage=0):
    """A round with these tables, each of which ends in the order given."""
    seat(competition, rankings, stage=stage)
    for number, ranking in enumerate(rankings, start=1):
        competition.decide(competition.round, number, 0, ranking, ())


def still_in(competition, entrants):
    return [each for each in range(entrants) if competition.status(each) == "in"]


def rotations(paired, seats):
    return range(1, len(seats) + 1) if paired.duplicate else (0,)


def play_round(competition, rank=sorted):
    """By default the lower number always finishes higher."""
    paired = competition.pair()
    seat(competition, paired.tables, paired.byes, paired.stage)
    for number, seats in enumerate(paired.tables, start=1):
        for rotation in rotations(paired, seats):
            competition.decide(competition.round, number, rotation, rank(seats), ())
    return paired


def play(competition, rank=sorted):
    rounds = []
    while competition.has_next_round:
        rounds.append(play_round(competition, rank))
    return rounds


def by_luck(seed):
    luck = random.Random(seed)
    return lambda seats: sorted(seats, key=lambda _: luck.random())


def placed(paired):
    return sorted([each for seats in paired.tables for each in seats] + list(paired.byes))


def meetings(rounds):
    return Counter(pair for each in rounds for seats in each.tables for pair in combinations(sorted(seats), 2))


def order(competition):
    return [line.entrant for line in competition.standings()]


def column(competition, name):
    """By entrant."""
    return [getattr(line, name) for line in sorted(competition.standings(), key=lambda line: line.entrant)]
