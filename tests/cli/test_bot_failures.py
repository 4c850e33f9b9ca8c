"""Every report says that a bot failed, how often, and why."""

import pytest

from tests.support.command import rentier

pytestmark = pytest.mark.long

FLAKY = """
from rentier.bots import Buyer

class Flaky(Buyer):
    calls = 0

    def on_roll(self, view):
        self.calls += 1
        if self.calls <= 3:
            raise KeyError("no such plan")
"""
WHY = "KeyError at line 10: 'no such plan'"


@pytest.fixture
def bot(tmp_path):
    (tmp_path / "flaky.py").write_text(FLAKY)
    return "--bot", f"flaky={tmp_path}/flaky.py:Flaky"


def test_a_tournaments_reports_count_a_hosted_bots_errors(tmp_path, bot):
    (tmp_path / "sheet.csv").write_text("name,bot\nann,flaky\nbob,buyer\ncy,buyer\ndee,buyer\n")
    data, told = ("--data", tmp_path / "data"), "ann had a bot that raised an error 6 times in 2 games"
    run = "tournament", "run", tmp_path / "sheet.csv", "--rounds", "2", "--option", "max_rounds=5", *bot, *data
    assert told in rentier(*run).out
    result = rentier(*run, "--json").json
    standings = rentier("tournament", "standings", result["id"], *data, "--json").json
    for report in (result, standings):
        lapses = {line["name"]: line["lapses"] for line in report["standings"]}
        assert [(x["cause"], x["count"], x["games"], x["detail"]) for x in lapses.pop("ann")] == [
            ("bot_error", 6, 2, WHY)
        ]
        assert not any(lapses.values())
    printed = rentier("tournament", "standings", result["id"], *data).out
    assert told in printed
    assert WHY in printed
    assert f"raised an error 3 times in the game: {WHY}" in rentier("audit", result["id"], *data).out
    inbox = rentier("inbox", "ann", *data).out
    assert (inbox.count(WHY), inbox.count("The default was played for you 3 times")) == (2, 2)


def test_simulate_counts_them(bot):
    call = "simulate", *bot, "--bots", "flaky,buyer", "--games", "2"
    assert "Failures" in rentier(*call).out
    result = rentier(*call, "--json").json
    assert (result["defaults"], result["first_failures"]) == ([6, 0], [WHY, None])
