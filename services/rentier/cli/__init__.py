"""The `rentier` command, with one package for each group of commands. Private."""

from rentier.cli.entry import main

__all__ = ["main"]
