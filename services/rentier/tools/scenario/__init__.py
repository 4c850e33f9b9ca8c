"""Reads, plays and writes scenario files: a position, fixed dice and cards, steps, and the outcome. Private."""

from rentier.tools.scenario.file import read_scenario
from rentier.tools.scenario.play import play_scenario
from rentier.tools.scenario.write import write_scenario

__all__ = ["play_scenario", "read_scenario", "write_scenario"]
