import pytest

from rentier.domain.pairing.formats.swiss import default_rounds
from rentier.domain.pairing.tables import table_sizes


@pytest.mark.parametrize(
    ("entrants", "sizes"),
    [(2, [2]), (3, [3]), (4, [4]), (5, [5]), (6, [3, 3]), (7, [4, 3]), (13, [4, 4, 5]), (14, [4, 4, 3, 3])],
)
def test_the_remainder_sits_at_threes_or_a_five(entrants, sizes):
    assert table_sizes(entrants) == sizes


@pytest.mark.parametrize("entrants", [-1, 0, 1])
def test_a_round_needs_two_entrants(entrants):
    with pytest.raises(ValueError, match="at least 2"):
        table_sizes(entrants)


@pytest.mark.parametrize(("entrants", "rounds"), [(2, 3), (64, 3), (65, 4), (256, 4), (257, 5), (100_000, 9)])
def test_there_are_enough_rounds_for_a_sole_leader(entrants, rounds):
    assert default_rounds(entrants) == rounds
