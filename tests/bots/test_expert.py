import pytest

from rentier.bots import Erratic, Expert, Trader
from rentier.rules import preset
from tests.bots.playing import play_game


@pytest.mark.parametrize("rules", ["classic", "arena"])
def test_it_never_lapses(rules):
    assert play_game([Expert, Erratic, Trader, Expert], preset(rules, max_rounds=30), watchful=True).lapses == []
