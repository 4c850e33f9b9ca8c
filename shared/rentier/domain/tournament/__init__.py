"""A tournament, as far as its log has told. It decides nothing, and has no I/O. Private."""

from rentier.domain.tournament.plans import plan_of
from rentier.domain.tournament.state import TableGame, TournamentState

__all__ = ["TableGame", "TournamentState", "plan_of"]
