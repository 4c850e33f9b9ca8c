from dataclasses import replace
from pathlib import Path

import pytest

from rentier.errors import InputError
from rentier.rules import SetupError
from tests.bots.playing import total

EXAMPLE = f"mine={Path(__file__).parents[2] / 'examples' / 'my_bot.py'}:MyBot"


def test_the_result_follows_from_the_seed_and_not_from_the_jobs():
    def result(seed, jobs):
        bots = ["mine", "random", "trader"]
        return replace(total(bots, 60, seed=seed, jobs=jobs, registrations=[EXAMPLE], max_rounds=6), cpu_seconds=0)

    assert result(seed=1, jobs=1) == result(seed=1, jobs=2) != result(seed=2, jobs=1)


def test_the_tally_counts_every_game_turn_and_throw():
    tally = total(["cautious"] * 3, 30, max_rounds=5)
    assert (tally.games, sum(tally.wins), tally.turns) == (30, 30, 30 * 3 * 5)
    assert len(tally.landings) == 41
    assert tally.turns < sum(tally.landings) < 1.3 * tally.turns  # a sixth of the throws earn another
    assert tally.landings[30] == 0 < tally.landings[40]


@pytest.mark.parametrize("rules", ["classic", "arena"])
def test_the_example_bot_never_lapses_and_wins_some(rules):
    tally = total(["mine", "buyer", "cautious"], 10, rules=rules, registrations=[EXAMPLE], max_rounds=40)
    assert tally.lapses == [0, 0, 0]
    assert tally.wins[0] > 0


def test_a_noisy_faulty_bot_is_reported_and_kept_off_standard_output(tmp_path, capsys):
    path = tmp_path / "noisy.py"
    path.write_text(
        "from rentier.bots import Bot\nprint('loading')\n"
        "class Noisy(Bot):\n    def on_end(self, view):\n        print('thinking')\n        return 1 / 0\n"
    )
    tally = total(["buyer", "noisy"], 2, registrations=[f"noisy={path}:Noisy"], max_rounds=3)
    assert tally.lapses == [0, 6]
    assert tally.first_lapses[1].startswith("ZeroDivisionError at line 6")
    assert capsys.readouterr().out == ""


def test_a_bad_plan_is_refused():
    with pytest.raises(InputError, match="no bot called 'nobody'"):
        total(["buyer", "nobody"], 1, jobs=2)
    with pytest.raises(SetupError, match="2 to 10 players"):
        total(["buyer"], 1, jobs=2)
