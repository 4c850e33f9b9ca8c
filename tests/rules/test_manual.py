import doctest
import re
from dataclasses import fields
from pathlib import Path

from rentier.rules import Code, Options

MANUAL = Path(__file__).parents[2] / "docs" / "rules.md"


def test_the_examples_run():
    result = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert result.attempted
    assert not result.failed


def test_every_ruling_code_and_option_has_a_row():
    first_cells = " ".join(re.findall(r"^\| ([^|]+)\|", MANUAL.read_text(encoding="utf-8"), re.MULTILINE))
    wanted = {*(f"R{number}" for number in range(1, 35)), *Code, *(option.name for option in fields(Options))}
    assert wanted - set(re.findall(r"\w+", first_cells)) == set()
