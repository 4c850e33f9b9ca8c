import re
from pathlib import Path

MANUAL = Path(__file__).parents[2] / "docs" / "scenarios.md"


def test_the_example_ends_as_it_expects(play):
    [example] = re.findall(r"```toml\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    verdict = play(example)
    assert (verdict.error, verdict.differences) == (None, ())
