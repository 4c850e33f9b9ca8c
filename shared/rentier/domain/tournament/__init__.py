"""A tournament's state, built from its records, and what follows from that. It has no I/O. Private."""

from rentier.domain.tournament.plans import plan_of
from rentier.domain.tournament.state import TableGame, TournamentState

__all__ = ["TableGame", "TournamentState", "plan_of"]
