import pytest

from rentier.audit.verdict import audit_entries
from tests.support.timed import Desk

DAY_MS = 86_400_000
DAYS = {"decision_ms": DAY_MS, "bank_ms": 3 * DAY_MS, "no_show_ms": 2 * DAY_MS, "max_rounds": 1000}
BOTS = (None, "cautious", "cautious")


@pytest.mark.parametrize(("arrive", "days"), [(True, 6), (False, 2)])
def test_a_lone_game_that_everybody_has_left_for_days_is_stopped_and_not_played_out(arrive, days):
    desk = Desk(BOTS, arrive=arrive, lone=True, **DAYS)
    desk.wait(days * DAY_MS - 1)
    assert not desk.match.over
    desk.wait(1)
    assert "abandoned" in desk.match.halt_reason
    assert len(desk.entries) < 50
    assert audit_entries(desk.entries, "g").ok


def test_a_slow_player_keeps_their_game_though_the_other_has_gone():
    desk = Desk((None, None), lone=True, **DAYS | {"max_rounds": 6})
    while not desk.match.over:
        if desk.prompt(0):
            desk.wait(DAY_MS - 1)
        if prompt := desk.prompt(0):
            assert desk.act(prompt) == ""
        else:
            desk.wait(DAY_MS // 2)
    assert (1, "ABSENT") in desk.lapses()
    desk.assert_audits()


def test_a_tournaments_game_is_played_out_for_its_result():
    Desk(BOTS, **DAYS | {"max_rounds": 10}).assert_audits()
