"""Declares the options of `rentier tournament run`. It imports little, as `--help` loads it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from typer import Option

from rentier.cli.options import Bots, Columns, Data, Edition, Encoding, Json, Rules, Seed, Server, Settings, Sheet

Programs = Annotated[
    list[str] | None,
    Option(
        "--program", metavar="NAME=COMMAND", help="Start this for each game of the bot or entrant NAME. Repeatable."
    ),
]


@dataclass(frozen=True)
class RunOptions:
    """The options as they were typed, in the order of `--help`."""

    sheet: Sheet
    format: Annotated[
        str, Option("--format", metavar="FORMAT", help="swiss, knockout, league, championship or duplicate.")
    ] = "swiss"
    rounds: Annotated[
        int | None, Option(min=1, max=100, metavar="N", help="By default as many as the format needs.")
    ] = None
    table_size: Annotated[
        int | None,
        Option(min=2, max=6, metavar="N", help="Seats at a table; by default 4, or all that the edition has."),
    ] = None
    points: Annotated[
        list[str] | None,
        Option(metavar="A,B,C,D", help="Points from first place down. Repeat it for each size of table."),
    ] = None
    tie_breaks: Annotated[str | None, Option(metavar="A,B,C", help="What separates equal points, in order.")] = None
    seeding: Annotated[str, Option(metavar="HOW", help="What orders round 1: lot, the default, or rating.")] = ""
    unrated: Annotated[bool, Option("--unrated", help="Neither use nor change anybody's rating.")] = False
    rules: Rules = "arena"
    edition: Edition = ""
    settings: Settings = None
    seed: Seed = None
    name: Annotated[str, Option("--name", metavar="TEXT", help="A title. A new name is a new tournament.")] = ""
    registrations: Bots = None
    programs: Programs = None
    program_files: Annotated[
        list[str] | None,
        Option(metavar="[NAME=]PATH", help="Also show this file or folder to the program NAME, or to all. Repeatable."),
    ] = None
    trust_programs: Annotated[
        bool, Option("--trust-programs", help="Run programs with no sandbox. Only for your own code.")
    ] = False
    allow_missing: Annotated[
        bool, Option("--allow-missing", help="Go on if a program is missing. Its entrants are absent.")
    ] = False
    clock: Annotated[
        str | None,
        Option(metavar="PRESET", help="bots, the default with programs, live or days. Add seconds as in bots,bank=20."),
    ] = None
    program_memory: Annotated[
        str, Option(metavar="SIZE", help="What a program may use, with its children, such as 200M or 2G.")
    ] = "512M"
    program_logs: Annotated[
        Path | None, Option(metavar="DIR", help="Where programs' output is kept; by default in the data folder.")
    ] = None
    gateway: Annotated[
        str | None, Option(metavar="HOST:PORT", help="Where programs connect; by default the server.")
    ] = None
    jobs: Annotated[int, Option(min=1, max=4, metavar="N", help="How many processes play the hosted bots' games.")] = 1
    encoding: Encoding = None
    columns: Columns = None
    data: Data = None
    server: Server = None
    as_json: Json = False
