"""Declares `simulate`, `compare`, `bot new` and `scenario`. Each imports its work when it runs."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Exit, Option, Typer

from rentier.cli.engine.options import CompareOptions, SimulateOptions
from rentier.cli.options import IdleData, IdleServer, Json
from rentier.cli.options_command import OptionsCommand

commands = Typer(rich_markup_mode=None)

_Version = Annotated[str, Argument(help="FILE.py:CLASS, or the name of a house bot or a registered one.")]


class _SimulateCommand(OptionsCommand):
    options = SimulateOptions


class _CompareCommand(OptionsCommand):
    options = CompareOptions


@commands.command("simulate", cls=_SimulateCommand)
def _simulate(
    context: Context,
    bots: Annotated[str, Option(metavar="A,B,C,D", help="A bot for each seat: a house bot, or one that --bot names.")],
) -> None:
    """Play bots against each other, and give their win rates and failures."""
    from rentier.cli.engine.simulate import run

    run(bots, context.obj)


@commands.command("compare", cls=_CompareCommand)
def _compare(context: Context, new: _Version, old: _Version) -> None:
    """Play two versions of a bot until it is clear which is better."""
    from rentier.cli.engine.compare import run

    run(new, old, context.obj)


@commands.command("bot new")
def _new_bot(
    file: Annotated[Path, Argument(metavar="FILE", help="The file to write.")] = Path("my_bot.py"),
    data: IdleData = None,
    server: IdleServer = None,
    as_json: Json = False,
) -> None:
    """Write a bot for you to edit."""
    from rentier.cli.engine.new_bot import run

    run(file, as_json)


@commands.command("scenario")
def _scenario(
    files: Annotated[list[Path], Argument(metavar="FILE...", help="Scenario files.")],
    data: IdleData = None,
    server: IdleServer = None,
    as_json: Json = False,
) -> None:
    """Play scenario files, and check what they expect."""
    from rentier.cli.engine.scenario import run

    raise Exit(run(files, as_json))
