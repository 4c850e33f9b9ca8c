"""A late round of a very large field, in each format that can have one."""

import random
import sys
import time
from collections.abc import Iterator

from benchmarks.figures import Figure, report
from rentier.domain.pairing.competition import Competition, Round
from rentier.domain.pairing.formats import stages_of
from rentier.domain.pairing.plan import Plan
from rentier.domain.pairing.stages import Stage

_ENTRANTS = 100_000
_CLUBS = 500
_MOST_SECONDS = 10


def _entered(stages: tuple[Stage, ...], largest_club: float, luck: random.Random) -> Competition:
    competition = Competition(Plan(stages))
    for _ in range(_ENTRANTS):
        club = 0 if luck.random() < largest_club else luck.randrange(_CLUBS)
        competition.enter(luck.getrandbits(64), f"club {club}")
    return competition


def _play(competition: Competition, paired: Round, luck: random.Random) -> None:
    competition.begin_round(paired.stage)
    for number, seats in enumerate(paired.tables, start=1):
        competition.seat(number, seats)
        for rotation in range(1, len(seats) + 1) if paired.duplicate else (0,):
            worth = sorted((luck.randrange(5000) for _ in seats), reverse=True)
            competition.decide(competition.round, number, rotation, luck.sample(seats, len(seats)), worth)
    for each in paired.byes:
        competition.give_bye(each)


def _slowest_round_s(stages: tuple[Stage, ...], largest_club: float) -> float:
    """Plays the whole event. Each round's time is for publishing the standings and then pairing."""
    luck, slowest = random.Random(1), 0.0
    competition = _entered(stages, largest_club, luck)
    while competition.has_next_round:
        began = time.process_time()
        competition.standings()
        paired = competition.pair()
        slowest = max(slowest, time.process_time() - began)
        _play(competition, paired, luck)
    return slowest


def figures() -> Iterator[Figure]:
    events = [(format, stages_of(format), 0.0) for format in ("swiss", "duplicate", "knockout", "championship")]
    events += [("swiss, half in one club", stages_of("swiss"), 0.5), ("swiss at twos", stages_of("swiss", 0, 2), 0.0)]
    for title, stages, largest_club in events:
        seconds = _slowest_round_s(stages, largest_club)
        yield Figure(f"{_ENTRANTS:,}, {title}: CPU-seconds to rank and pair", seconds, most=_MOST_SECONDS)


if __name__ == "__main__":
    sys.exit(report(figures()))
