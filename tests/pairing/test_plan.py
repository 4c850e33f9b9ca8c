import pytest

from rentier.domain.pairing.formats import stages_of
from rentier.domain.pairing.plan import POINTS, Plan
from rentier.domain.pairing.stages import PlanError, Stage

SWISS = Stage("swiss", 3)


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"format": "ladder"}, "one of swiss"),
        ({"format": "swiss", "table_size": 7}, "2 to 6"),
        ({"format": "single", "table_size": 11}, "2 to 10"),
        ({"format": "swiss", "rounds": 101}, "1 to 100 rounds"),
        ({"format": "swiss", "cut": 1}, "at least 2"),
        ({"format": "swiss", "advance": 1}, "Only a knockout"),
        ({"format": "knockout", "advance": 4}, "1 to 3 can advance"),
    ],
)
def test_a_stage_that_cannot_be_played_is_refused(terms, cause):
    with pytest.raises(PlanError, match=cause):
        Plan([Stage(**terms)])


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"stages": ()}, "at least one stage"),
        ({"stages": (Stage("swiss", cut=8),)}, "first stage"),
        ({"stages": (Stage("swiss", 60), Stage("swiss", 41))}, "at least 101 rounds"),
        ({"stages": (SWISS, Stage("swiss", cut=8), Stage("knockout", cut=16))}, "16 cannot follow a cut to 8"),
        ({"stages": (Stage("knockout"), SWISS)}, "must come last"),
        ({"stages": (Stage("single", 1), SWISS)}, "lone game"),
        ({"points": {4: (3, 2, 1, 0)}}, "table of 2"),
        ({"points": {**POINTS, 3: (1, 2, 0)}}, "worse place"),
        ({"points": {**POINTS, 3: (1, 0)}}, "3 places"),
        ({"points": {**POINTS, 2: (1, -1)}}, "absence"),
        ({"tie_breaks": ("height",)}, "one of wins"),
        ({"tie_breaks": ("wins", "wins")}, "twice"),
        ({"tie_breaks": ("lot", "wins")}, "last"),
        ({"missed_round_points": 13}, "12 of a win"),
        ({"version": 3}, "newer"),
        ({"version": 0}, "version 0 is from before the first release"),
    ],
)
def test_a_plan_that_cannot_be_played_is_refused(terms, cause):
    with pytest.raises(PlanError, match=cause):
        Plan(**{"stages": (SWISS,), **terms})


@pytest.mark.parametrize(
    ("stages", "entrants", "cause"),
    [
        (stages_of("swiss"), 1, "at least two"),
        (stages_of("league"), 10_000, "league of 10,000"),
        (stages_of("league", table_size=2), 101, "101 rounds"),
        (stages_of("championship", 99), 64, "101 rounds"),
        ((Stage("single", 1, 3),), 4, "seats 3"),
    ],
)
def test_a_field_that_cannot_play_the_plan_is_refused(stages, entrants, cause):
    with pytest.raises(PlanError, match=cause):
        Plan(stages).check_field(entrants)


def test_a_cut_makes_room_for_a_league_in_a_large_field():
    Plan((SWISS, Stage("league", cut=16))).check_field(10_000)


def test_the_lot_ends_every_chain():
    assert Plan((SWISS,), tie_breaks=["worth"]).tie_breaks == ("worth", "lot")
