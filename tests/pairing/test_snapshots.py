import pytest

from rentier.domain.pairing import competition as module
from rentier.domain.pairing.competition import Competition
from tests.pairing.playing import by_luck, entered, play_round


@pytest.mark.parametrize(
    ("stages", "size"),
    [("swiss", 4), ("swiss", 2), ("duplicate", 4), ("knockout", 2), ("league", 4), ("championship", 4)],
)
def test_a_copy_pairs_and_ranks_as_the_original_does(stages, size, monkeypatch):
    monkeypatch.setattr(module, "_ITEMS_IN_A_PIECE", 3)
    competition, luck = entered(21, stages, size=size, clubs=3), by_luck(1)
    while competition.has_next_round:
        copy = Competition.from_snapshot(competition.snapshot())
        assert (copy.standings(), copy.ratings()) == (competition.standings(), competition.ratings())
        assert copy.pair() == play_round(competition, luck)
        competition.withdraw(competition.round)
