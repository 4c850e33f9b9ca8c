import pytest
from openskill.models import PlackettLuce

from rentier.domain.pairing.ratings import DEFAULT_RATING, win_interval
from tests.pairing.playing import entered, finish, seat


def test_ratings_are_openskill_s_from_each_prior_in_the_order_of_play():
    competition = entered(2, "duplicate")
    competition.enter(2, rating=(30, 2))
    rankings = {1: (2, 0, 1), 2: (1, 2, 0), 3: (0, 1, 2)}
    seat(competition, [(0, 1, 2)])
    for rotation in (3, 1, 2):
        competition.decide(1, 1, rotation, rankings[rotation], ())
    model = PlackettLuce()
    teams = [[model.rating()], [model.rating()], [model.rating(30, 2)]]
    for ranking in rankings.values():
        teams = model.rate(teams, ranks=[ranking.index(each) + 1 for each in range(3)])
    assert competition.ratings() == [pytest.approx((each.mu, each.sigma)) for (each,) in teams]


def test_a_correction_rates_as_if_it_had_been_the_result():
    corrected, right = entered(2), entered(2)
    for competition, first in ((corrected, (0, 1)), (right, (1, 0))):
        finish(competition, first)
        finish(competition, (0, 1))
    assert corrected.ratings() != right.ratings()
    corrected.decide(1, 1, 0, (1, 0), ())
    assert corrected.ratings() == right.ratings()


def test_void_games_and_walkovers_rate_nobody():
    competition = entered(4)
    seat(competition, [(0, 1), (2, 3)])
    competition.decide(1, 1, 0, (), ())
    competition.decide(1, 2, 0, (2, 3), (), absent=(3,))
    assert competition.ratings() == [DEFAULT_RATING] * 4


@pytest.mark.parametrize(
    ("wins", "games", "interval"),
    [(0, 0, (0, 1)), (0, 10, (0, 0.2775)), (10, 10, (0.7225, 1)), (50, 100, (0.4038, 0.5962))],
)
def test_the_interval_is_wilson_s(wins, games, interval):
    assert win_interval(wins, games) == pytest.approx(interval, abs=1e-4)
