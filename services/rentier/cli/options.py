"""The arguments and options that several commands take."""

import getpass
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

Data = Annotated[Path | None, Option("--data", metavar="DIR", help="The data folder; by default rentier-data.")]
Server = Annotated[str | None, Option("--server", metavar="HOST:PORT", help="A cluster, in place of the data folder.")]
# Commands that store nothing take these too, so that a script can pass the same options to all.
IdleData = Annotated[Path | None, Option("--data", hidden=True)]
IdleServer = Annotated[str | None, Option("--server", hidden=True)]
Json = Annotated[bool, Option("--json", help="Print JSON, and nothing else.")]
Game = Annotated[str, Argument(metavar="GAME", help="A game's id, as `rentier games` lists it.")]
Sheet = Annotated[Path, Argument(metavar="SHEET", help="CSV, TSV or xlsx, with the columns name and bot.")]
Encoding = Annotated[
    str | None, Option(metavar="NAME", help="The sheet's encoding, such as cp1250, if it is not UTF-8.")
]
Columns = Annotated[
    list[str] | None,
    Option(
        "--column",
        metavar="WHAT=HEADING",
        help="The sheet's column for name, first, last, bot, id, email, club or rating. Repeatable.",
    ),
]
Bots = Annotated[
    list[str] | None, Option("--bot", metavar="NAME=FILE.py:CLASS", help="Register a bot of your own. Repeatable.")
]
# Written out, since `--help` does not load the rules.
PRESET_NAMES = "arena, classic, american, short, timed, strict or championship"
Rules = Annotated[str, Option(metavar="PRESET", help=f"{PRESET_NAMES}.")]
Edition = Annotated[
    str,
    Option("--edition", metavar="NAME_OR_FILE", help="One of `rentier edition list`, or a file; by default classic."),
]
Settings = Annotated[
    list[str] | None, Option("--option", metavar="KEY=VALUE", help="Change one rule, as in double_go=true. Repeatable.")
]
Seed = Annotated[int | None, Option(metavar="N", help="Fix all luck, so that the same call gives the same result.")]
Output = Annotated[Path | None, Option("--output", "-o", metavar="FILE", help="A .csv, .xlsx or .json file.")]
Address = Annotated[
    str, Option(metavar="HOST:PORT", help="Where players reach the server; by default where it listens.")
]
Site = Annotated[str, Option(metavar="URL", help="Where the web app is, for a link that a browser opens.")]
Top = Annotated[int | None, Option(min=1, max=10**6, metavar="N", help="Only the first N.")]
Tls = Annotated[bool, Option("--tls", help="Use TLS, and trust the public authorities.")]
CaFile = Annotated[
    Path | None, Option("--tls-ca-file", metavar="FILE", help="Use TLS, and trust this; also RENTIER_TLS_CA_FILE.")
]
TlsName = Annotated[
    str | None, Option("--tls-name", metavar="NAME", help="The certificate's name, if that is not the host's.")
]


def an_id(text: str) -> str:
    return text.strip().lower()


def login_name(fallback: str) -> str:
    """The default of --by and --name."""
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return fallback
