import doctest
import re
from dataclasses import fields
from pathlib import Path
from typing import get_args

import pytest

from rentier.rules import Card, Code, Edition, Options, Piece, Square
from rentier.rules.commands import VERBS
from rentier.rules.kinds import Effect, Mechanic, PieceKind, SquareKind, Waiting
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
    assert {f"R{number}" for number in range(35, 63)} - first_cells(MANUAL.with_name("variants.md")) == set()


@pytest.mark.parametrize(
    ("page", "letter", "last"),
    [("empire", "G", 6), ("empire", "E", 13), ("empire", "P", 7), ("rivals", "A", 14), ("city", "C", 16)],
)
def test_every_ruling_of_an_edition_has_a_row_on_its_page(page, letter, last):
    assert {f"{letter}{number}" for number in range(1, last + 1)} <= first_cells(MANUAL.with_name(f"{page}.md"))


def test_every_decision_has_a_row():
    assert set(get_args(Waiting)) - first_cells(MANUAL) == {"over"}


def test_every_key_and_kind_of_an_edition_file_is_named():
    named = set(re.findall(r"`\[?(\w+)", MANUAL.with_name("editions.md").read_text(encoding="utf-8")))
    keys = {field.name for kind in (Edition, Square, Card, Piece) for field in fields(kind)}
    kinds = {name for kind in (SquareKind, Effect, PieceKind, Mechanic) for name in get_args(kind)}
    assert (keys | kinds) - named == set()


def test_every_command_is_named():
    named = set(re.findall(r"`(\w+)[`(]", MANUAL.read_text(encoding="utf-8")))
    assert {kind.__name__ for kind in VERBS} - named == set()
