import re
from pathlib import Path

from rentier.bots import Bot
from tests.bots.playing import total

MANUAL = (Path(__file__).parents[2] / "docs" / "bots.md").read_text(encoding="utf-8")


def test_the_example_beats_defaults_without_a_lapse(tmp_path):
    [example] = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
    path = tmp_path / "thrifty.py"
    path.write_text(example)
    tally = total(["thrifty", "idle"], 5, registrations=[f"thrifty={path}:Thrifty", f"idle={path}:Bot"], max_rounds=60)
    assert (tally.wins, tally.lapses) == ([5, 0], [0, 0])


def test_every_decision_has_a_row():
    assert re.findall(r"^\| `(on_\w+)`", MANUAL, re.MULTILINE) == [name for name in vars(Bot) if name.startswith("on_")]
