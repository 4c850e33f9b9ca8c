import re
from pathlib import Path

import pytest

from rentier.rules.commands import VERBS
from rentier.tools.scenario.file import Holdings, Scenario

MANUAL = Path(__file__).parents[2] / "docs" / "scenarios.md"


@pytest.mark.parametrize("number", [0, 1])
def test_the_example_ends_as_it_expects(play, number):
    verdict = play(re.findall(r"```toml\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)[number])
    assert (verdict.error, verdict.differences) == (None, ())


def test_every_key_and_verb_is_in_a_table():
    rows = " ".join(line for line in MANUAL.read_text(encoding="utf-8").splitlines() if line.startswith("|"))
    named = set(re.findall(r"[\w-]+", " ".join(re.findall(r"`(.*?)`", rows))))
    assert {*Scenario.model_fields, *Holdings.model_fields, *VERBS.values()} - named == set()


def test_every_ruling_in_the_manual_has_a_scenario():
    pages = "\n".join(page.read_text(encoding="utf-8") for page in MANUAL.parent.glob("*.md"))
    rulings = set(re.findall(r"^\| ([RGEPAC]\d+) \|", pages, re.MULTILINE))
    files = "\n".join(path.read_text(encoding="utf-8") for path in Path(__file__).parent.glob("*/*.toml"))
    covered = set(re.findall(r"\b[RGEPAC]\d+\b", " ".join(re.findall(r"^about = .*", files, re.MULTILINE))))
    assert {"R1", "R62", "G1", "E13", "P7", "A14", "C16"} <= rulings
    assert rulings - covered == set()
