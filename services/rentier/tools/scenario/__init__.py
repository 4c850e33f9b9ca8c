"""Scenario files: a position, the luck to come, the commands, and what should result. Private."""

from rentier.tools.scenario.file import read_scenario
from rentier.tools.scenario.play import ScenarioResult, play_scenario
from rentier.tools.scenario.write import write_scenario

__all__ = ["ScenarioResult", "play_scenario", "read_scenario", "write_scenario"]
