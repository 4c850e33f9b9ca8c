import random
from collections import Counter
from itertools import combinations

import pytest

from rentier.domain.pairing.formats.swiss import default_rounds
from rentier.domain.pairing.swiss_tables import swiss_round
from rentier.domain.pairing.tables import table_sizes
from tests.pairing.playing import Result, standings


def play(entrants, rounds, seed):
    """A whole tournament with random results. Checks that each round seats everyone once."""
    lot = random.Random(seed)
    draw = lot.sample(range(entrants), entrants)
    results = []
    for _ in range(rounds):
        tables = swiss_round([line.entrant for line in standings(draw, results)], [each.seats for each in results])
        assert sorted(entrant for table in tables for entrant in table) == sorted(draw)
        assert [len(table) for table in tables] == table_sizes(entrants)
        results += [Result(table, tuple(lot.sample(table, len(table))), (0,) * len(table)) for table in tables]
    return results


def meetings(results):
    return Counter(pair for result in results for pair in combinations(sorted(result.seats), 2))


def test_strangers_sit_with_their_neighbours_and_odd_tables_are_last():
    assert swiss_round([9, 8, 7, 6, 5, 4, 3, 2, 1, 0], []) == [(9, 8, 7, 6), (5, 4, 3), (2, 1, 0)]


def test_the_lower_of_two_who_have_met_moves_down_one_table():
    assert swiss_round(range(12), [(0, 3)]) == [(0, 1, 2, 4), (3, 5, 6, 7), (8, 9, 10, 11)]


def test_a_repeat_at_the_last_table_is_undone_by_the_nearest_swap():
    assert swiss_round(range(12), [(8, 11)]) == [(0, 1, 2, 3), (4, 5, 6, 8), (7, 9, 10, 11)]


def test_entrants_who_have_left_are_passed_over():
    assert swiss_round([1, 2, 3], [(1, 2, 3, 99)]) == [(1, 2, 3)]


def test_an_entrant_cannot_stand_twice():
    with pytest.raises(ValueError, match="twice"):
        swiss_round([1, 2, 1], [])


def test_every_field_up_to_200_seats_each_entrant_once():
    for entrants in range(2, 201):
        assert len(play(entrants, 2, seed=entrants)) == 2 * len(table_sizes(entrants))


@pytest.mark.parametrize("entrants", [16, 18, 19, 20, 22, 25, 64])
def test_three_rounds_have_no_repeat_meeting(entrants):
    for seed in range(100 if entrants == 64 else 20):
        assert max(meetings(play(entrants, 3, seed)).values()) == 1


@pytest.mark.parametrize(("entrants", "rounds", "spread"), [(6, 20, 0), (8, 14, 1), (9, 20, 3), (16, 15, 2)])
def test_small_fields_spread_their_repeats_evenly(entrants, rounds, spread):
    met = meetings(play(entrants, rounds, seed=1))
    times = [met[pair] for pair in combinations(range(entrants), 2)]
    assert max(times) - min(times) <= spread


def test_the_order_of_earlier_tables_and_their_seats_does_not_matter():
    earlier = [result.seats for result in play(18, 5, seed=2)]
    backwards = (seats[::-1] for seats in reversed(earlier))
    assert swiss_round(range(18), backwards) == swiss_round(range(18), earlier)


def test_the_default_rounds_leave_one_entrant_who_won_them_all():
    rounds = default_rounds(256)
    lines = standings(range(256), play(256, rounds, seed=3))
    assert [line.rank for line in lines if line.wins == rounds] == [1]
