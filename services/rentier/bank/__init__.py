"""Keeps books of its own, gives statements and certifies results. It writes `audits`, and reads `games`. Private."""
