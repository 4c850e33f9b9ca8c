"""The commands of a player. Each imports its work when it runs."""

from typer import Typer

commands = Typer(rich_markup_mode=None)
