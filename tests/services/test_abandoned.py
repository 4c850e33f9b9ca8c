import pytest

from rentier.audit.game import audit_entries
from tests.support.timed import Desk

DAY_MS = 86_400_000
DAYS = {"decision_ms": DAY_MS, "bank_ms": 3 * DAY_MS, "no_show_ms": 2 * DAY_MS, "max_rounds": 1000}
BOTS = (None, "cautious", "cautious")


@pytest.mark.parametrize(("arrive", "days"), [(True, 6), (False, 2)])
def test_a_lone_game_that_everybody_has_left_for_days_is_stopped_and_not_played_out(arrive, days):
    handler = Desk(BOTS, arrive=arrive, lone=True, **DAYS)
    handler.wait(days * DAY_MS - 1)
    assert not handler.match.over
    handler.wait(1)
    assert "abandoned" in handler.match.halt_reason
    assert len(handler.entries) < 50
    assert audit_entries(handler.entries, "g").ok


def test_a_slow_player_keeps_their_game_though_the_other_has_gone():
    handler = Desk((None, None), lone=True, **DAYS | {"max_rounds": 6})
    while not handler.match.over:
        if handler.prompt(0):
            handler.wait(DAY_MS - 1)
        if prompt := handler.prompt(0):
            assert handler.act(prompt) == ""
        else:
            handler.wait(DAY_MS // 2)
    assert (1, "ABSENT") in handler.lapses()
    handler.assert_audits()


def test_a_tournaments_game_is_played_out_for_its_result():
    Desk(BOTS, **DAYS | {"max_rounds": 10}).assert_audits()
