"""Entrants' programs, each started afresh for every game. See docs/programs.md."""
