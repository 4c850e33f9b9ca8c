"""PettingZoo's and Gymnasium's own tests of an environment."""

import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

from rentier.env import OneSeatEnv, env
from tests.env.playing import CLUB, EDITIONS, quick_only

pytestmark = [
    pytest.mark.parametrize("edition", quick_only("classic", [*EDITIONS, CLUB])),
    pytest.mark.filterwarnings("error::UserWarning"),
    # The first is for a player who is out, and the second for an environment that `gymnasium.make` did not make.
    pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros", "ignore:.*not having a spec"),
]


def test_pettingzoo_api(edition, capsys):
    api_test(env(edition=edition), num_cycles=100)
    assert "Passed API test" in capsys.readouterr().out


def test_pettingzoo_seed(edition):
    seed_test(lambda: env(edition=edition), num_cycles=50)


def test_gymnasium(edition):
    check_env(OneSeatEnv(edition=edition, render_mode="ansi"))
