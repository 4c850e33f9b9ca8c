import pytest

from rentier.domain.pairing.stages import Stage
from tests.pairing.playing import by_luck, column, entered, order, placed, play, play_round, seat


def sorted_tables(paired):
    return [sorted(seats) for seats in paired.tables]


def test_a_championship_sends_the_best_16_to_semi_finals_and_their_winners_to_a_final():
    competition, rank = entered(40, "championship"), by_luck(1)
    for _ in range(3):
        assert not competition.next_is_cut
        play_round(competition, rank)
    before = order(competition)
    assert competition.next_is_cut
    semis = play_round(competition)
    assert (semis.stage, placed(semis)) == (1, sorted(before[:16]))
    assert [len(set(seats) & set(before[:4])) for seats in semis.tables] == [1] * 4
    assert competition.next_is_cut
    (final,) = play(competition)
    assert placed(final) == sorted(min(seats) for seats in semis.tables)
    lines = competition.standings()
    assert (order(competition)[:4], order(competition)[16:]) == (placed(final), before[16:])
    assert [lines[index].decided_by for index in (0, 1, 4, 16)] == ["", "place", "round", "stage"]
    assert [line.status for line in lines] == ["in"] * 4 + ["eliminated"] * 36


@pytest.mark.parametrize(("entrants", "fields"), [(3, [3]), (5, [4]), (15, [4]), (16, [16, 4])])
def test_a_small_championship_goes_straight_to_its_final(entrants, fields):
    assert [len(placed(each)) for each in play(entered(entrants, "championship"))[3:]] == fields


def test_a_bracket_gives_its_byes_to_the_best_seeds_and_keeps_them_apart():
    first, second, final = play(entered(6, "knockout", size=2))
    assert (first.byes, sorted_tables(first)) == ((0, 1), [[2, 5], [3, 4]])
    assert (second.byes, sorted_tables(second), sorted_tables(final)) == ((), [[0, 3], [1, 2]], [[0, 1]])


def test_more_than_one_can_advance():
    assert [len(placed(each)) for each in play(entered(16, (Stage("knockout", advance=2),)))] == [16, 8, 4]


def test_only_the_survivors_of_a_short_knockout_go_into_the_next_stage():
    rounds = play(entered(16, (Stage("knockout", 1), Stage("league", table_size=2))))
    assert [placed(each) for each in rounds[1:]] == [[0, 1, 2, 3]] * 3


def test_a_void_table_sends_on_its_best_seed_who_came():
    competition = entered(8, "knockout")
    seat(competition, [(7, 4, 3, 0), (6, 5, 2, 1)])
    competition.decide(1, 1, 0, (), ())
    competition.decide(1, 2, 0, (), (), absent=(1,))
    assert placed(competition.pair()) == [0, 2]


def test_the_absent_never_advance_even_if_that_ends_the_knockout():
    competition = entered(4, "knockout", size=2)
    seat(competition, [(0, 3), (1, 2)])
    competition.decide(1, 1, 0, (0, 3), (), absent=(0, 3))
    competition.decide(1, 2, 0, (1, 2), (), absent=(1,))
    assert (competition.has_next_round, competition.expected_rounds, order(competition)[0]) == (False, 1, 2)


def test_the_runner_up_goes_on_in_place_of_a_winner_who_has_left():
    competition = entered(8, "knockout")
    play_round(competition)
    competition.disqualify(0)
    competition.check_in(0)
    assert placed(competition.pair()) == [1, 3]
    assert competition.standings()[-1][1::9] == (0, "disqualified")


def test_a_correction_changes_who_goes_on_only_until_the_next_round_is_seated():
    competition = entered(8, "knockout")
    play_round(competition)
    competition.decide(1, 1, 0, (7, 0, 3, 4), ())
    assert placed(play_round(competition)) == [1, 7]
    competition.decide(1, 1, 0, (4, 0, 3, 7), ())
    assert (order(competition)[:3], competition.status(4)) == ([1, 7, 4], "eliminated")


def test_one_who_was_away_at_a_cut_cannot_come_back():
    competition = entered(8, (Stage("swiss", 1), Stage("swiss", 2, cut=4)))
    play_round(competition)
    competition.withdraw(0)
    play_round(competition)
    competition.check_in(0)
    assert (competition.status(0), competition.players_in, competition.takes_entries) == ("eliminated", 4, False)


@pytest.mark.parametrize(("carry", "points"), [(False, [12, 0, 4, 0]), (True, [24, 8, 4, 0])])
def test_points_start_afresh_unless_they_are_carried(carry, points):
    competition = entered(4, (Stage("swiss", 1), Stage("swiss", 1, cut=2, carry=carry)))
    play(competition)
    assert (column(competition, "points"), order(competition)) == (points, [0, 1, 2, 3])


def test_later_rounds_do_not_change_the_lines_of_those_who_were_cut():
    competition = entered(40, "championship", tie_breaks=("head_to_head", "best_rounds", "progress", "seed"))
    for seed in range(3):
        play_round(competition, by_luck(seed))
    before = [(line.entrant, line.tie_breaks) for line in competition.standings()[16:]]
    play(competition)
    assert [(line.entrant, line.tie_breaks) for line in competition.standings()[16:]] == before


def test_with_one_player_left_there_is_no_next_round():
    competition = entered(2)
    competition.withdraw(1)
    assert not competition.has_next_round
    with pytest.raises(ValueError, match="no further round"):
        competition.pair()
