"""The commands that host a tournament from a sheet. Each imports its work when it runs."""

from pathlib import Path
from typing import Annotated

from typer import Option, Typer

from rentier.cli.options import Bots, Columns, Data, Edition, Encoding, Json, Rules, Seed, Server, Settings, Sheet
from rentier.server.location import Location

commands = Typer(rich_markup_mode=None)

_Format = Annotated[
    str, Option("--format", metavar="FORMAT", help="swiss, knockout, league, championship or duplicate.")
]
_Rounds = Annotated[int | None, Option(min=1, max=100, metavar="N", help="By default as many as the format needs.")]
_TableSize = Annotated[
    int | None, Option(min=2, max=6, metavar="N", help="Seats at a table; by default 4, or all that the edition has.")
]
_Points = Annotated[
    list[str] | None, Option(metavar="A,B,C,D", help="Points from first place down. Repeat it for each size of table.")
]
_TieBreaks = Annotated[str | None, Option(metavar="A,B,C", help="What separates equal points, in order.")]
_Seeding = Annotated[str, Option(metavar="HOW", help="What orders round 1: lot, the default, or rating.")]
_Unrated = Annotated[bool, Option("--unrated", help="Neither use nor change anybody's rating.")]
_Name = Annotated[str, Option("--name", metavar="TEXT", help="A title. A new name is a new tournament.")]
_Programs = Annotated[
    list[str] | None,
    Option(metavar="NAME=COMMAND", help="Start this for each game of the bot or entrant NAME. Repeatable."),
]
_Files = Annotated[
    list[str] | None,
    Option(metavar="[NAME=]PATH", help="Also show this file or folder to the program NAME, or to all. Repeatable."),
]
_Trust = Annotated[bool, Option("--trust-programs", help="Run programs with no sandbox. Only for your own code.")]
_Missing = Annotated[bool, Option("--allow-missing", help="Go on if a program is missing. Its entrants are absent.")]
_Clock = Annotated[
    str | None,
    Option(metavar="PRESET", help="bots, the default with programs, live or days. Add seconds as in bots,bank=20."),
]
_Memory = Annotated[str, Option(metavar="SIZE", help="What a program may use, with its children, such as 200M or 2G.")]
_Logs = Annotated[
    Path | None, Option(metavar="DIR", help="Where programs' output is kept; by default in the data folder.")
]
_Gateway = Annotated[str | None, Option(metavar="HOST:PORT", help="Where programs connect; by default the server.")]
_Jobs = Annotated[int, Option(min=1, max=4, metavar="N", help="How many processes play the hosted bots' games.")]


@commands.command("run")
def _run(
    sheet: Sheet,
    format_: _Format = "swiss",
    rounds: _Rounds = None,
    table_size: _TableSize = None,
    points: _Points = None,
    tie_breaks: _TieBreaks = None,
    seeding: _Seeding = "",
    unrated: _Unrated = False,
    rules: Rules = "arena",
    edition: Edition = "",
    option: Settings = None,
    seed: Seed = None,
    name: _Name = "",
    bot: Bots = None,
    program: _Programs = None,
    program_files: _Files = None,
    trust_programs: _Trust = False,
    allow_missing: _Missing = False,
    clock: _Clock = None,
    program_memory: _Memory = "512M",
    program_logs: _Logs = None,
    gateway: _Gateway = None,
    jobs: _Jobs = 1,
    encoding: Encoding = None,
    column: Columns = None,
    data: Data = None,
    server: Server = None,
    as_json: Json = False,
) -> None:
    """Host a whole tournament.

    The same call on the same data resumes it, or prints its result if it is over.
    """
    from rentier.cli.hosting.run import RunOptions, run

    call = RunOptions(
        sheet,
        encoding,
        bot or [],
        name,
        format_,
        rounds,
        rules,
        seed,
        table_size=table_size,
        points=points or [],
        tie_breaks=tie_breaks,
        seeding=seeding,
        unrated=unrated,
        clock=clock,
        programs=program or [],
        program_files=program_files or [],
        trust_programs=trust_programs,
        allow_missing=allow_missing,
        program_memory=program_memory,
        program_logs=program_logs,
        gateway=gateway,
        edition=edition,
        settings=option or [],
        jobs=jobs,
        columns=column or [],
    )
    run(call, Location(data, server), as_json)


@commands.command("check")
def _check(
    sheet: Sheet,
    bot: Bots = None,
    program: _Programs = None,
    encoding: Encoding = None,
    column: Columns = None,
    data: Data = None,
    server: Server = None,
    as_json: Json = False,
) -> None:
    """Show what a sign-up sheet is understood to say."""
    from rentier.cli.hosting.check import check

    check(sheet, encoding, bot or [], program or [], Location(data, server), as_json, column or [])
