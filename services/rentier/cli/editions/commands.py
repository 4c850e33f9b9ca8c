"""The commands for choosing and writing editions. Each imports its work when it runs."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option, Typer

from rentier.cli.options import IdleData, IdleServer, Json

commands = Typer(no_args_is_help=True, rich_markup_mode=None)


@commands.command("list")
def _list(data: IdleData = None, server: IdleServer = None, as_json: Json = False) -> None:
    """List the editions that come with rentier."""
    from rentier.cli.editions.listing import run

    run(as_json)


@commands.command("show")
def _show(
    edition: Annotated[str, Argument(metavar="NAME_OR_FILE", help="A name from the list, or an edition file.")],
    toml: Annotated[bool, Option("--toml", help="Print it as a file that needs no other.")] = False,
    data: IdleData = None,
    server: IdleServer = None,
    as_json: Json = False,
) -> None:
    """Show an edition's figures, board and decks."""
    from rentier.cli.editions.show import run

    run(edition, toml, as_json)


@commands.command("new")
def _new(
    file: Annotated[Path, Argument(metavar="FILE", help="What to write, such as club.toml; - is standard output.")],
    parent: Annotated[str, Option("--from", metavar="NAME_OR_FILE", help="The edition to start from.")] = "classic",
    whole: Annotated[bool, Option("--whole", help="Copy every square and card, in place of extending it.")] = False,
    name: Annotated[str, Option("--name", metavar="NAME", help="What it is called; by default as the file is.")] = "",
    data: IdleData = None,
    server: IdleServer = None,
    as_json: Json = False,
) -> None:
    """Write a commented edition file to start from."""
    from rentier.cli.editions.new import run

    run(file, parent, whole, name, as_json)


@commands.command("check")
def _check(
    editions: Annotated[list[str], Argument(metavar="NAME_OR_FILE...", help="Edition files, or names from the list.")],
    data: IdleData = None,
    server: IdleServer = None,
    as_json: Json = False,
) -> None:
    """Name every mistake in edition files."""
    from rentier.cli.editions.check import run

    raise Exit(run(editions, as_json))
