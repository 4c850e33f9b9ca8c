"""Anybody may pair an old tournament again, so what a version gives must never change."""

import hashlib

import pytest

from rentier.domain.pairing.formats import FORMATS
from tests.pairing.playing import by_luck, entered, play, play_round


def digest(told):
    return hashlib.sha256(repr(told).encode()).hexdigest()[:16]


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
