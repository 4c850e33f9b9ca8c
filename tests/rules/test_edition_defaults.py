"""What a scenario file cannot state about Empire, Here & Now, Anti-Monopoly and City: defaults, and refused games."""

import pytest

from rentier.rules import Game, SetupError, load_edition, preset
from rentier.rules.defaults import default_command
from rentier.tools.scenario.notation import format_step
from tests.rules.positions import NAMES, position

RAILROADS = {3: {"railroad": 1}, 39: {"railroad": 1}}
HAZARDS = {1: {"prison": 1}, 6: {"dump": 1}, 8: {"dump": 1}}
SIDES = {"bob": {"side": "competitor"}, "cy": {"side": "monopolist"}}
TAXED = {"side": "monopolist", "at": 35, "cash": 0}


@pytest.mark.parametrize(
    ("edition", "steps", "keys", "default"),
    [
        ("empire", "", {"dice": ["3-1"], "bob": {"tower": [1]}, "cy": {"tower": [5]}}, "decline"),
        ("empire", "", {"ann": {"at": 9}}, "decline"),
        ("empire", "", {"ann": {"at": 15}}, "decline"),
        ("empire", "", {"ann": {"at": 3}, "cards": ["chance:up-to-5"]}, "choose 11"),
        ("empire", "", {"ann": {"kept": ["action:reverse-rent"]}, "bob": {"tower": [3]}}, "decline"),
        ("passport", "", {"ann": {"at": 3}, "cards": ["chance:anywhere"]}, "choose 0"),
        ("passport", "", {"ann": {"at": 31}}, "decline"),
        ("rivals", "", SIDES | {"ann": TAXED | {"deeds": [1, 3, 5, 6], "houses": {1: 1}}}, "mortgage 6"),
        ("rivals", "", SIDES | {"ann": TAXED | {"deeds": [1, 3, 37, 39], "houses": {3: 1, 37: 1}}}, "sell 3"),
        ("city", "ann press", {"dice": ["4-6", "4"], "pieces": {1: {"railroad": 1}}}, "choose 3"),
        ("city", "", {"ann": {"deeds": [3]}, "pieces": RAILROADS}, "decline"),
        ("city", "", {"ann": {"at": 2}}, "decline"),
        ("city", "", {"ann": {"at": 9, "deeds": [1]}}, "choose 3"),
        ("city", "", {"waiver": "ann", "bob": {"deeds": [3]}}, "play waiver"),
        ("city", "", {"ann": {"at": 4, "deeds": [1, 6, 8]}, "cards": ["chance:free-block-a"]}, "choose 6"),
        (
            "city",
            "",
            {"ann": {"at": 4, "deeds": [1, 6, 8]}, "pieces": HAZARDS, "cards": ["chance:clear-hazard"]},
            "choose 6",
        ),
        ("city", "", {"ann": {"at": 1, "cash": 99, "deeds": [1, 39]}, "pieces": {1: {"industrial": 4}}}, "mortgage 39"),
    ],
)
def test_a_decision_has_the_default_that_the_manual_gives(edition, steps, keys, default):
    state = position(f"ann roll,{steps}", edition=edition, **keys)
    assert format_step(state.actor, default_command(state), NAMES) == f"ann {default}"


@pytest.mark.parametrize(
    ("name", "option"),
    [
        ("empire", {"salary": 100}),
        ("empire", {"bankruptcies_to_end": 1}),
        ("passport", {"speed_die": True}),
        ("rivals", {"no_auctions": True}),
        ("city", {"ending": "last"}),
        ("city", {"parking_pot": True}),
        ("classic", {"ending": "last"}),
    ],
    ids=str,
)
def test_an_option_that_g5_does_not_list_is_refused(name, option):
    edition = load_edition(name)
    with pytest.raises(SetupError, match=f"The option {next(iter(option))} does not suit"):
        Game(NAMES, preset("classic", edition, **option), edition=edition)


@pytest.mark.parametrize(("name", "most"), [("empire", 4), ("passport", 4), ("rivals", 6), ("city", 6)])
def test_a_table_that_is_too_large_is_refused(name, most):
    with pytest.raises(SetupError, match=f"2 to {most} players"):
        Game([str(seat) for seat in range(most + 1)], edition=name)
