"""The `rentier` command, and the only place where services are wired together. Private."""

from rentier.cli.entry import main

__all__ = ["main"]
