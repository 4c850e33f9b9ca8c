"""The commands that host a tournament from a sheet. Each imports its work when it runs."""

from functools import wraps
from typing import Any

from typer import Typer

from rentier.cli.hosting.options import Programs, RunOptions
from rentier.cli.options import Bots, Columns, Data, Encoding, Json, Server, Sheet
from rentier.server.location import Location

commands = Typer(rich_markup_mode=None)


@commands.command("run")
@wraps(RunOptions, assigned=(), updated=())  # so that Typer takes the fields of that class for the parameters
def _run(**typed: Any) -> None:
    """Host a whole tournament.

    The same call on the same data resumes it, or prints its result if it is over.
    """
    from rentier.cli.hosting.run import run

    call = RunOptions(**typed)
    run(call, Location(call.data, call.server), call.as_json)


@commands.command("check")
def _check(
    sheet: Sheet,
    bot: Bots = None,
    program: Programs = None,
    encoding: Encoding = None,
    column: Columns = None,
    data: Data = None,
    server: Server = None,
    as_json: Json = False,
) -> None:
    """Show what a sign-up sheet is understood to say."""
    from rentier.cli.hosting.check import check

    check(sheet, encoding, bot or [], program or [], Location(data, server), as_json, column or [])
