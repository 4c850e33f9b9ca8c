"""The commands for tokens and accounts. Each imports its work when it runs."""

from typer import Typer

commands = Typer(rich_markup_mode=None)
