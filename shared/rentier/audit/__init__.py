"""Checking a game, a tournament or a ladder from its log. The names listed here are public; the modules are not."""

from rentier.audit.files import audit_file, audit_ladder, audit_tournament
from rentier.audit.reports import Intervention, LadderReport, Report, TournamentReport

__all__ = [
    "Intervention",
    "LadderReport",
    "Report",
    "TournamentReport",
    "audit_file",
    "audit_ladder",
    "audit_tournament",
]
