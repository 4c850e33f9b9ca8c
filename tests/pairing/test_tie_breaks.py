import pytest

from rentier.domain.pairing.competition import Competition
from rentier.domain.pairing.formats import stages_of
from rentier.domain.pairing.plan import Plan
from rentier.domain.pairing.ranking import RankedEntrant
from rentier.domain.pairing.tie_breaks import TIE_BREAKS
from tests.pairing.playing import column, entered, finish, order, seat


def test_a_line_has_every_value_and_what_decided_it():
    competition = entered(4, size=2)
    seat(competition, [(0, 1), (2, 3)])
    competition.decide(1, 1, 0, (0, 1), (500, 0))
    competition.decide(1, 2, 0, (2, 3), (900, 0))
    assert competition.standings() == [
        RankedEntrant(1, 2, 12, 1, 0, 900, 1, "in", 0, (1, 0, 900, 3), ""),
        RankedEntrant(2, 0, 12, 1, 0, 500, 1, "in", 0, (1, 0, 500, 1), "worth"),
        RankedEntrant(3, 1, 0, 0, 1200, 0, 1, "in", 0, (0, 12, 0, 2), "points"),
        RankedEntrant(4, 3, 0, 0, 1200, 0, 1, "in", 0, (0, 12, 0, 4), "lot"),
    ]


# Points by round: 0 has 0 and 12, 1 has 4 and 8, 2 has 8 and 0, and 3 has 12 and 4.
BY_HAND = {
    "wins": ([1, 0, 0, 1], "wins", 0),
    "opposition": ([24, 24, 26.66, 21.33], "lot", 0),
    "worth": ([50, 65, 30, 60], "worth", 1),
    "head_to_head": ([0, 0, 0, 0], "lot", 0),
    "best_rounds": ([12, 8, 8, 12], "best_rounds", 0),
    "progress": ([12, 16, 16, 28], "progress", 1),
    "best_worth": ([50, 45, 30, 40], "best_worth", 0),
    "seed": ([4, 3, 2, 1], "seed", 1),
    "lot": ([1, 2, 3, 4], "lot", 0),
}


@pytest.mark.parametrize("name", TIE_BREAKS)
def test_each_tie_break_has_the_value_worked_out_by_hand(name):
    competition = Competition(Plan(stages_of("swiss"), tie_breaks=(name,)))
    for number in range(4):
        competition.enter(number, seed=number)
    for number, (ranking, worth) in enumerate([((3, 2, 1, 0), (40, 30, 20, 0)), ((0, 1, 3, 2), (50, 45, 20, 0))], 1):
        seat(competition, [(0, 1, 2, 3)])
        competition.decide(number, 1, 0, ranking, worth)
    values = [each[0] for each in column(competition, "tie_breaks")]
    assert (values, competition.standings()[2].decided_by, order(competition)[1]) == BY_HAND[name]


def test_head_to_head_counts_only_games_between_those_who_are_level():
    competition = entered(4, size=2, tie_breaks=("head_to_head",))
    finish(competition, (1, 0), (2, 3))
    finish(competition, (2, 1), (0, 3))
    lines = [(line.entrant, line.tie_breaks[0]) for line in competition.standings()]
    assert lines == [(2, 0), (1, 1), (0, -1), (3, 0)]


@pytest.mark.parametrize(("ranking", "worth"), [((0, 1, 2, 3), (9, 8, 7, 6)), ((1, 3), (8, 6))])
def test_the_absent_score_nothing_and_those_present_move_up(ranking, worth):
    competition = entered(4)
    seat(competition, [(0, 1, 2, 3)])
    competition.decide(1, 1, 0, ranking, worth, absent=(0, 2))
    figures = [column(competition, name) for name in ("points", "wins", "worth")]
    assert figures == [[0, 12, 0, 8], [0, 1, 0, 0], [0, 8, 0, 6]]


def test_a_result_can_be_replaced_made_void_and_forgotten():
    competition = entered(2)
    finish(competition, (0, 1))
    competition.decide(1, 1, 0, (1, 0), ())
    assert (column(competition, "points"), column(competition, "games")) == ([0, 12], [1, 1])
    competition.undecide(1, 1)
    assert column(competition, "points") == [0, 0]
    competition.decide(1, 1, 0, (), ())
    assert (column(competition, "points"), column(competition, "games")) == ([0, 0], [0, 0])


def test_an_odd_duplicate_table_is_worth_as_much_as_a_full_one():
    competition = entered(7, "duplicate")
    seat(competition, tables := [(0, 1, 2, 3), (4, 5, 6)])
    for number, seats in enumerate(tables, start=1):
        for rotation in range(1, len(seats) + 1):
            competition.decide(1, number, rotation, seats, ())
    assert column(competition, "points") == [48, 32, 16, 0, 48, 24, 0]
    assert column(competition, "games") == [4, 4, 4, 4, 3, 3, 3]


@pytest.mark.parametrize(
    ("method", "arguments"),
    [
        ("decide", (1, 2, 0, (), ())),
        ("decide", (0, 1, 0, (), ())),
        ("decide", (1, 1, 1, (0, 1), ())),
        ("decide", (1, 1, 0, (0, 2), ())),
        ("decide", (1, 1, 0, (0, 0, 1), ())),
        ("decide", (1, 1, 0, (0, 1), (5,))),
        ("decide", (1, 1, 0, (0, 1), (), (2,))),
        ("seat", (3, (2, 3))),
        ("seat", (2, (1, 2))),
        ("seat", (2, (2, 4))),
        ("give_bye", (0,)),
        ("begin_round", (1,)),
    ],
)
def test_a_fact_that_contradicts_the_others_is_refused_and_changes_nothing(method, arguments):
    competition = entered(4)
    finish(competition, (0, 1))
    before = competition.standings()
    with pytest.raises(ValueError, match=r"table|round|place|plan"):
        getattr(competition, method)(*arguments)
    assert competition.standings() == before
