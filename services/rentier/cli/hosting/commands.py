"""The commands that host a tournament from a sheet. Each imports its work when it runs."""

from typer import Context, Typer

from rentier.cli.hosting.options import Programs, RunOptions
from rentier.cli.options import Bots, Columns, Data, Encoding, Json, Server, Sheet
from rentier.cli.options_command import OptionsCommand
from rentier.server.location import Location

commands = Typer(rich_markup_mode=None)


class _RunCommand(OptionsCommand):
    options = RunOptions


@commands.command("run", cls=_RunCommand)
def _run(context: Context) -> None:
    """Host a whole tournament.

    The same call on the same data resumes it, or prints its result if it is over.
    """
    from rentier.cli.hosting.run import run

    run(context.obj)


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
