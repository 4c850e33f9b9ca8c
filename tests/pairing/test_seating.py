from collections import Counter
from itertools import combinations

import pytest

from rentier.domain.pairing.competition import Competition
from rentier.domain.pairing.formats import stages_of
from rentier.domain.pairing.plan import Plan
from rentier.domain.pairing.stages import Stage
from tests.pairing.playing import by_luck, column, entered, meetings, order, placed, play, play_round


def times_met(rounds, entrants):
    met = meetings(rounds)
    return Counter(met[pair] for pair in combinations(range(entrants), 2))


def times_in_seat(rounds, entrants, seat):
    times = Counter(seats[seat] for each in rounds for seats in each.tables)
    return [times[each] for each in range(entrants)]


@pytest.mark.parametrize("clubs", [0, 2, 7])
def test_64_entrants_have_no_repeat_meeting_in_three_swiss_rounds(clubs):
    for seed in range(3 if clubs == 2 else 40):
        assert max(meetings(play(entered(64, clubs=clubs), by_luck(seed))).values()) == 1


@pytest.mark.parametrize(("format", "rounds"), [("swiss", 3), ("duplicate", 3), ("knockout", 1)])
def test_members_of_a_club_are_kept_apart(format, rounds):
    competition = Competition(Plan(stages_of(format, rounds)))
    for number in range(64):
        competition.enter(number, ("Club {}", " club  {}")[number % 2].format(number // 8))
    assert not [(one, other) for one, other in meetings(play(competition, by_luck(1))) if one // 8 == other // 8]


def test_a_club_too_large_to_keep_apart_is_spread_evenly():
    competition = Competition(Plan(stages_of("swiss")))
    for number in range(16):
        competition.enter(number, "large" if number < 8 else "")
    assert [sum(each < 8 for each in seats) for seats in competition.pair().tables] == [2] * 4


def test_seats_are_shared_out_in_swiss_rounds():
    rounds = play(entered(64, rounds=8), by_luck(1))
    for seat in range(4):
        assert set(times_in_seat(rounds, 64, seat)) <= {1, 2, 3}


def test_four_who_play_four_rounds_each_have_every_seat():
    rounds = play(entered(4, rounds=4), by_luck(1))
    assert [times_in_seat(rounds, 4, seat) for seat in range(4)] == [[1] * 4] * 4


def test_seeding_by_rating_keeps_the_best_apart_and_puts_the_unrated_last():
    competition = Competition(Plan(stages_of("swiss", table_size=2), by_rating=True))
    for lot, seed in enumerate([None, -5, 1800, 1500]):
        competition.enter(lot, seed=seed)
    assert [sorted(seats) for seats in competition.pair().tables] == [[0, 2], [1, 3]]


@pytest.mark.parametrize("entrants", range(2, 22))
def test_a_league_at_tables_of_two_is_a_round_robin(entrants):
    rounds = play(entered(entrants, "league", size=2), by_luck(1))
    assert set(times_met(rounds, entrants)) == {1}
    assert sorted(each for paired in rounds for each in paired.byes) == list(range(entrants * (entrants % 2)))
    firsts = times_in_seat(rounds, entrants, 0)
    assert max(firsts) - min(firsts) <= 1


def test_in_a_double_round_robin_each_goes_first_against_each():
    rounds = play(entered(6, "league", size=2, rounds=10))
    assert len({seats for each in rounds for seats in each.tables}) == 30


@pytest.mark.parametrize(("entrants", "size"), [(9, 3), (27, 3), (16, 4), (64, 4), (25, 5)])
def test_in_a_league_of_a_power_of_the_table_size_all_meet_once(entrants, size):
    assert set(times_met(play(entered(entrants, "league", size=size)), entrants)) == {1}


@pytest.mark.parametrize("entrants", [8, 12, 20, 23, 32, 60, 128])
def test_in_other_leagues_most_pairs_meet(entrants):
    times = times_met(play(entered(entrants, "league")), entrants)
    assert times[0] <= 0.2 * times.total()


@pytest.mark.parametrize(("entrants", "size"), [(4, 2), (5, 2), (8, 2), (9, 3), (16, 4), (20, 4), (104, 5)])
@pytest.mark.parametrize("leavers", [1, 2])
def test_in_a_league_those_who_stay_meet_as_if_nobody_had_left(entrants, size, leavers):
    competition = entered(entrants, "league", size=size)
    first = play_round(competition)
    for each in range(leavers):
        competition.withdraw(each)
    rounds = play(competition)
    assert all(placed(each) == list(range(leavers, entrants)) for each in rounds)
    met, undisturbed = meetings([first, *rounds]), meetings(play(entered(entrants, "league", size=size)))
    assert all(met[pair] == undisturbed[pair] for pair in combinations(range(leavers, entrants), 2))


def test_in_a_league_an_opponent_who_has_left_gives_everybody_the_same_points():
    competition = entered(5, "league", size=2)
    play_round(competition, lambda seats: sorted(seats, reverse=True))
    competition.withdraw(0)
    play(competition, lambda seats: sorted(seats, reverse=True))
    assert column(competition, "points")[1:] == [24, 36, 48, 60]


def test_byes_go_round_from_the_bottom_and_score_as_a_win():
    competition = entered(5, size=2, rounds=5)
    assert play_round(competition).byes == (4,)
    assert (column(competition, "points")[4], column(competition, "wins")[4]) == (12, 0)
    assert sorted(each.byes[0] for each in play(competition)) == [0, 1, 2, 3]


@pytest.mark.parametrize("format", ["swiss", "duplicate"])
@pytest.mark.parametrize("shirker", range(5))
def test_leaving_and_coming_back_collects_no_byes_and_no_points(format, shirker):
    competition = entered(5, format, size=2, rounds=8, missed_round_points=6)
    if shirker in play_round(competition, lambda seats: sorted(seats, key=shirker.__eq__)).byes:
        earned = column(competition, "points")[shirker]
    else:
        earned = 0
    while competition.has_next_round:
        (competition.withdraw if competition.round % 2 else competition.check_in)(shirker)
        assert shirker not in play_round(competition, lambda seats: sorted(seats, key=shirker.__eq__)).byes
    assert column(competition, "points")[shirker] == earned


def test_a_late_entrant_scores_for_rounds_missed_and_gets_no_bye():
    competition = entered(4, size=2, missed_round_points=5)
    play_round(competition)
    play_round(competition)
    assert competition.takes_entries
    late = competition.enter(99)
    assert column(competition, "points")[late] == 10
    assert late not in play_round(competition).byes
    assert not competition.takes_entries


def test_one_who_has_not_checked_in_is_not_seated_and_scores_nothing_for_it():
    competition = entered(4, missed_round_points=5)
    tardy = competition.enter(99, present=False)
    assert (competition.status(tardy), placed(play_round(competition))) == ("waiting", [0, 1, 2, 3])
    competition.check_in(tardy)
    assert (tardy in placed(competition.pair()), column(competition, "points")[tardy]) == (True, 0)


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("seats", range(2, 11))
def test_a_lone_game_seats_everybody_in_the_order_of_entry(seats, version):
    competition = Competition(Plan((Stage("single", 1, seats),), version=version))
    for number in range(seats):
        competition.enter(-number)
    assert [each.tables for each in play(competition)] == [[tuple(range(seats))]]
    assert order(competition) == list(range(seats))
