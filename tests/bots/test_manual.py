import doctest
import re
from pathlib import Path

from rentier.bots import Bot
from tests.bots.playing import total

MANUAL = (Path(__file__).parents[2] / "docs" / "bots.md").read_text(encoding="utf-8")
THRIFTY, LOOK_AHEAD = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)


def test_the_example_beats_defaults_without_a_lapse(tmp_path):
    path = tmp_path / "thrifty.py"
    path.write_text(THRIFTY)
    tally = total(["thrifty", "idle"], 5, registrations=[f"thrifty={path}:Thrifty", f"idle={path}:Bot"], max_rounds=60)
    assert (tally.wins, tally.lapses) == ([5, 0], [0, 0])


def test_the_example_that_looks_ahead_plays_without_a_lapse(tmp_path):
    path = tmp_path / "ahead.py"
    path.write_text(f"{LOOK_AHEAD}from rentier.bots import Bot")
    tally = total(["ahead", "idle"], 1, registrations=[f"ahead={path}:LookAhead", f"idle={path}:Bot"], max_rounds=8)
    assert (tally.wins, tally.lapses) == ([1, 0], [0, 0])


def test_the_loop_prints_what_it_shows():
    examples = doctest.DocTestParser().get_doctest(MANUAL, {}, "bots.md", None, 0)
    assert doctest.DocTestRunner().run(examples) == (0, 7)


def test_every_decision_has_a_row():
    assert re.findall(r"^\| `(on_\w+)`", MANUAL, re.MULTILINE) == [name for name in vars(Bot) if name.startswith("on_")]
