import random
from itertools import permutations

from rentier.domain.pairing.plan import POINTS
from tests.pairing.playing import Line, Result, standings


def won(*ranking, worth=None):
    return Result(tuple(sorted(ranking)), ranking, worth or (0,) * len(ranking))


def order(draw, results):
    return [line.entrant for line in standings(draw, results)]


def test_every_table_size_has_the_same_top_and_mean():
    assert {size: (len(row), row[0], sum(row) / size) for size, row in POINTS.items()} == {
        size: (size, 12, 6) for size in (2, 3, 4, 5, 6)
    }


def test_before_any_result_the_draw_is_the_standing():
    assert standings([7, 3], []) == [Line(1, 7, 0, 0, 0, 0), Line(2, 3, 0, 0, 0, 0)]


def test_one_table_gives_points_opposition_and_worth():
    assert standings([1, 2, 3, 4], [won(3, 1, 4, 2, worth=(900, 500, 20, 0))]) == [
        Line(rank=1, entrant=3, points=12, wins=1, opposition=400, worth=900),
        Line(rank=2, entrant=1, points=8, wins=0, opposition=533, worth=500),
        Line(rank=3, entrant=4, points=4, wins=0, opposition=666, worth=20),
        Line(rank=4, entrant=2, points=0, wins=0, opposition=800, worth=0),
    ]


def test_wins_break_a_tie_on_points():
    assert order([2, 1, 3], [won(1, 2, 3, worth=(9, 8, 0)), won(3, 2, 1, worth=(1, 1, 0))]) == [1, 3, 2]


def test_opposition_counts_before_worth():
    results = [won(1, 2, worth=(999, 0)), won(3, 4, worth=(1, 0)), won(4, 5)]
    assert order([1, 2, 3, 4, 5], results) == [3, 4, 1, 2, 5]


def test_worth_counts_before_the_draw():
    assert order([1, 4, 2, 3], [won(1, 2, worth=(5, 0)), won(3, 4, worth=(6, 0))]) == [3, 1, 4, 2]


def test_opposition_is_rounded_once_for_all_tables():
    lines = standings([1, 2, 3, 4], [won(1, 2, 3, 4), won(1, 2, 3, 4), won(1, 3, 2, 4)])
    assert [line.opposition for line in lines] == [3600, 5200, 5600, 7200]


def test_a_void_table_scores_nothing_but_its_entrants_have_met():
    assert standings([1, 2, 3], [won(1, 2), Result((1, 3), (), ())]) == [
        Line(1, 1, 12, 1, 0, 0),
        Line(2, 2, 0, 0, 1200, 0),
        Line(3, 3, 0, 0, 1200, 0),
    ]


def test_another_scale_of_points_can_be_used():
    assert [line.points for line in standings([1, 2], [won(2, 1)], {2: [3, 1]})] == [3, 1]


def test_the_order_of_results_does_not_matter():
    lot = random.Random(1)
    results = [won(*lot.sample(range(8), size)) for size in (2, 3, 4, 5)]
    assert len({tuple(standings(range(8), iter(each))) for each in permutations(results)}) == 1
