"""Every scenario file in this folder. The values in rulings/ are worked out from the rules, not copied from a run."""

from pathlib import Path

import pytest

from rentier.tools.scenario.file import read_scenario
from rentier.tools.scenario.play import play_scenario

HERE = Path(__file__).parent


@pytest.mark.parametrize("path", sorted(HERE.glob("*/*.toml")), ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_the_scenario_ends_as_it_expects(path):
    scenario = read_scenario(path)
    verdict = play_scenario(scenario)
    assert scenario.expect
    assert (verdict.error, verdict.differences) == (None, ())
