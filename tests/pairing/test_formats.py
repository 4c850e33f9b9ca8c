import pytest

from rentier.domain.pairing.formats import FORMATS
from tests.pairing.playing import by_luck, entered, placed, play_round, still_in
from tests.support.size import sized


def play_and_check(format, entrants, size):
    competition, rank = entered(entrants, format, size=size), by_luck(entrants)
    competition.plan.check_field(entrants)
    expected = competition.expected_rounds
    while competition.has_next_round:
        paired = play_round(competition, rank)
        assert placed(paired) == still_in(competition, entrants)
        assert competition.players_in == len(placed(paired))
        assert competition.players_in == entrants or format in ("knockout", "championship")
        assert size == 2 or not paired.byes
        assert paired.expected_rounds == competition.expected_rounds == expected
    assert competition.round == expected
    lines = competition.standings()
    assert [line.rank for line in lines] == list(range(1, entrants + 1))
    assert sorted(line.entrant for line in lines) == list(range(entrants))


@pytest.mark.parametrize("size", range(2, 7))
@pytest.mark.parametrize("format", FORMATS)
def test_each_entrant_still_in_has_one_place_a_round_and_all_are_ranked(format, size):
    for entrants in (2, 3, 4, 5, 7, 8, 13, 26, 37):
        play_and_check(format, entrants, size)


@pytest.mark.long
@pytest.mark.parametrize("format", FORMATS)
def test_fields_of_up_to_200_are_seated_and_ranked(format):
    # A step of seven still meets every remainder of a table of four.
    for entrants in (*range(2, 60), *range(60, 201, sized(usual=7, full=1))):
        play_and_check(format, entrants, 4)
