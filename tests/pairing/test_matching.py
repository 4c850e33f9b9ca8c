"""Swiss at tables of two."""

from collections import Counter
from functools import cache

import pytest

from rentier.domain.pairing.swiss_pairs import swiss_pairs
from tests.pairing.playing import by_luck, entered, meetings, placed, play, play_round


def least_repeats(players, met):
    """By trying every pairing."""

    @cache
    def least(rest):
        if not rest:
            return 0
        return min(met[rest[0], rest[at]] ** 2 + least(rest[1:at] + rest[at + 1 :]) for at in range(1, len(rest)))

    return least(tuple(sorted(players)))


@pytest.mark.parametrize("entrants", [6, 7, 10, 11, 12])
@pytest.mark.parametrize("clubs", [0, 2])
def test_no_other_pairing_or_fair_bye_has_fewer_repeats(entrants, clubs):
    for seed in range(4):
        competition, rank, rounds = entered(entrants, size=2, rounds=entrants + 1, clubs=clubs), by_luck(seed), []
        while competition.has_next_round:
            met, byes = meetings(rounds), Counter(each for paired in rounds for each in paired.byes)
            rounds.append(paired := play_round(competition, rank))
            fewest = min(byes[each] for each in range(entrants))
            fair = [(each,) for each in range(entrants) if byes[each] == fewest] if entrants % 2 else [()]
            best = min(least_repeats(set(range(entrants)).difference(bye), met) for bye in fair)
            assert paired.byes in fair
            assert sum(met[tuple(sorted(seats))] ** 2 for seats in paired.tables) == best


@pytest.mark.parametrize("entrants", [130, 131])
def test_a_field_too_large_to_match_whole_repeats_nobody(entrants):
    rounds = play(entered(entrants, size=2, rounds=8, clubs=2))
    assert all(placed(each) == list(range(entrants)) for each in rounds)
    assert set(meetings(rounds).values()) == {1}


def test_leaders_and_stragglers_who_have_all_met_each_other_still_get_new_opponents():
    earlier = [range(70), range(230, 300)]
    tables, _ = swiss_pairs(range(300), earlier, (), [])
    assert sorted(each for seats in tables for each in seats) == list(range(300))
    assert not any(set(seats) <= set(group) for seats in tables for group in earlier)


def test_neighbours_meet_unless_they_have_met_or_share_a_club():
    assert swiss_pairs(range(6), [], (), []) == ([(0, 1), (2, 3), (4, 5)], ())
    assert swiss_pairs(range(6), [(0, 1)], (), []) == ([(0, 2), (1, 3), (4, 5)], ())
    assert swiss_pairs(range(6), [], ["", "", "", "", "a", "a"], []) == ([(0, 1), (2, 4), (3, 5)], ())
    assert swiss_pairs(range(4), [(0, 2), (0, 3)], ["a", "a", "", ""], []) == ([(0, 1), (2, 3)], ())


def test_the_bye_moves_up_only_to_avoid_a_repeat():
    assert swiss_pairs(range(3), [], ["a", "a", ""], [2, 1, 0]) == ([(0, 1)], (2,))
    assert swiss_pairs(range(3), [(0, 1)], (), [2, 1, 0]) == ([(0, 2)], (1,))
