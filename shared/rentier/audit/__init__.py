"""Checking a game from its log alone. The names listed here are public; the modules are private."""

from rentier.audit.verdict import Report, audit_file

__all__ = ["Report", "audit_file"]
