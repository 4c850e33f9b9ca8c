"""Declares `simulate` and `scenario`. Each imports its work when it runs, which keeps `--help` quick."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option, Typer

from rentier.cli.options import Bots, Edition, IdleData, IdleServer, Json, Rules, Seed, Settings

commands = Typer(rich_markup_mode=None)


@commands.command("simulate")
def _simulate(
    bots: Annotated[str, Option(metavar="A,B,C,D", help="A bot for each seat: random, buyer, cautious or trader.")],
    games: Annotated[int, Option(min=1, max=10**7, metavar="N", help="How many games.")] = 100,
    seed: Seed = None,
    rules: Rules = "arena",
    edition: Edition = "",
    option: Settings = None,
    jobs: Annotated[int, Option(min=1, max=256, metavar="N", help="How many processes.")] = 1,
    bot: Bots = None,
    data: IdleData = None,
    server: IdleServer = None,
    as_json: Json = False,
) -> None:
    """Play games on the engine alone, with no log."""
    from rentier.cli.engine.simulate import run

    run(bots, bot or [], games, seed, rules, edition, option or [], jobs, as_json)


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
