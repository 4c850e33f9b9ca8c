"""Games between bots on the engine alone, with no server. Private."""

from rentier.bots.simulation.games import simulate
from rentier.bots.simulation.plan import SimulationPlan, kinds_called

__all__ = ["SimulationPlan", "kinds_called", "simulate"]
