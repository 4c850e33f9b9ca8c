"""Checking a game or a tournament from its log alone. The names listed here are public; the modules are private."""

from rentier.audit.files import audit_file, audit_tournament
from rentier.audit.reports import Intervention, Report, TournamentReport

__all__ = ["Intervention", "Report", "TournamentReport", "audit_file", "audit_tournament"]
