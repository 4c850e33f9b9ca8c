import doctest
import re
from dataclasses import fields
from pathlib import Path

from rentier.rules import Code, Options
from rentier.rules.commands import VERBS
from rentier.rules.presets import PRESETS

MANUAL = Path(__file__).parents[2] / "docs" / "rules.md"


def test_the_examples_run():
    result = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert result.attempted
    assert not result.failed


def first_cells(page):
    cells = " ".join(re.findall(r"^\| ([^|]+)\|", page.read_text(encoding="utf-8"), re.MULTILINE))
    return set(re.findall(r"\w+", cells))


def test_every_ruling_code_option_and_preset_has_a_row():
    wanted = {*(f"R{number}" for number in range(1, 35)), *Code, *(option.name for option in fields(Options))}
    assert {*wanted, *PRESETS} - first_cells(MANUAL) == set()
    assert {f"R{number}" for number in range(35, 60)} - first_cells(MANUAL.with_name("variants.md")) == set()


def test_every_command_is_named():
    named = set(re.findall(r"`(\w+)[`(]", MANUAL.read_text(encoding="utf-8")))
    assert {kind.__name__ for kind in VERBS} - named == set()
