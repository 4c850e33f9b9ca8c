"""Scenario files: a position, the luck to come, the commands, and what should result. Private."""

from rentier.scenario.file import read_scenario
from rentier.scenario.play import Verdict, play_scenario
from rentier.scenario.write import write_scenario

__all__ = ["Verdict", "play_scenario", "read_scenario", "write_scenario"]
