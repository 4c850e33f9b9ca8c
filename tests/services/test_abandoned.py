import pytest

from rentier.audit.game import audit_entries
from tests.support.timed import TimedTable

DAY_MS = 86_400_000
DAYS = {"decision_ms": DAY_MS, "bank_ms": 3 * DAY_MS, "no_show_ms": 2 * DAY_MS, "max_rounds": 1000}
BOTS = (None, "cautious", "cautious")


@pytest.mark.parametrize(("arrive", "days"), [(True, 6), (False, 2)])
def test_a_lone_game_that_everybody_has_left_for_days_is_stopped_and_not_played_out(arrive, days):
    table = TimedTable(BOTS, arrive=arrive, lone=True, **DAYS)
    table.wait(days * DAY_MS - 1)
    assert not table.game.over
    table.wait(1)
    assert "abandoned" in table.game.halt_reason
    assert len(table.entries) < 50
    assert audit_entries(table.entries, "g").ok


def test_a_slow_player_keeps_their_game_though_the_other_has_gone():
    table = TimedTable((None, None), lone=True, **DAYS | {"max_rounds": 6})
    while not table.game.over:
        if table.prompt(0):
            table.wait(DAY_MS - 1)
        if prompt := table.prompt(0):
            assert table.act(prompt) == ""
        else:
            table.wait(DAY_MS // 2)
    assert (1, "ABSENT") in table.lapses()
    table.assert_audits()


def test_a_tournaments_game_is_played_out_for_its_result():
    TimedTable(BOTS, **DAYS | {"max_rounds": 10}).assert_audits()
