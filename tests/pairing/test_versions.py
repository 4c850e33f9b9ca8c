"""Anybody may pair an old tournament again, so what a version gives must never change."""

import hashlib
import random

import pytest

from rentier.domain.pairing import FORMATS, Competition, Plan, stages_of
from tests.pairing.playing import by_luck, entered, play, play_round, seat


def digest(told):
    return hashlib.sha256(repr(told).encode()).hexdigest()[:16]


def story_of_version_0(entrants, rounds):
    luck, competition = random.Random(entrants), Competition(Plan(stages_of("swiss", rounds), version=0))
    for _ in range(entrants):
        competition.enter(luck.getrandbits(64))
    told = []
    while competition.has_next_round:
        seat(competition, tables := competition.pair().tables)
        for number, seats in enumerate(tables, start=1):
            ranking = luck.sample(seats, len(seats)) if luck.random() > 0.1 else ()
            competition.decide(competition.round, number, 0, ranking, [luck.randrange(3) for _ in ranking])
        told.append((tables, [line[:6] for line in competition.standings()]))
    return told


@pytest.mark.parametrize(
    ("fields", "rounds", "pinned"),
    [
        (range(2, 41), 0, "e3b211aa29b243c3"),
        ((6, 9, 18, 23), 9, "d61c518242a388a0"),
        ((64, 65, 130, 1001), 0, "d9a037db0650b34c"),
        ((50,), 20, "480413c368b9d2e0"),
    ],
)
def test_version_0_keeps_its_tables_seats_and_standings(fields, rounds, pinned):
    assert digest([story_of_version_0(entrants, rounds) for entrants in fields]) == pinned


def story(version, format, entrants, size):
    competition, rank = entered(entrants, format, size=size, clubs=entrants // 2, version=version), by_luck(entrants)
    first = play_round(competition, rank)
    if entrants % 3 == 0:
        competition.withdraw(1)
    return [tuple(each) for each in (first, *play(competition, rank))], [line[:7] for line in competition.standings()]


PINNED = {
    "swiss": ("adea43f6e3df9f10", "6dc97531d577194d"),
    "knockout": ("6d5dbd74ceead151", "2a36df653e5936d9"),
    "league": ("ee8fad0e69b57a2b", "96998e10d83afdea"),
    "duplicate": ("cdbeb33148e218de", "d9c14242e42f6bfe"),
    "championship": ("9996f89828b31991", "02becf951e340280"),
}


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("version", [1, 2])
def test_each_version_keeps_its_tables_seats_and_standings(version, format):
    fields = ((7, 2), (12, 2), (9, 3), (10, 4), (16, 4), (51, 4), (22, 5), (20, 6))
    assert digest([story(version, format, *each) for each in fields]) == PINNED[format][version - 1]
