"""The commands of a player. Each imports its work when it runs."""

from typing import Annotated

from typer import Argument, Option, Typer

from rentier.cli.options import PRESET_NAMES, CaFile, Data, Edition, Json, Seed, Settings, Tls, TlsName

commands = Typer(rich_markup_mode=None)

_Server = Annotated[str | None, Option("--server", metavar="HOST:PORT", help="By default RENTIER_SERVER.")]
_Token = Annotated[str | None, Option("--token", metavar="TOKEN", help="A player's token; by default RENTIER_TOKEN.")]
_Code = Annotated[str, Option("--code", metavar="CODE", help="An event's code. With --name, it needs no token.")]
_Name = Annotated[str, Option("--name", metavar="NAME", help="The name to play under.")]
_Join = Annotated[str, Option("--join", metavar="EVENT", help="The id of a game or tournament to take part in.")]
_Against = Annotated[str, Option("--against", metavar="A,B,C", help="Make a game against these bots of the host's.")]
_Rules = Annotated[str, Option("--rules", metavar="PRESET", help=f"Of a new game: {PRESET_NAMES}; by default arena.")]
_Clock = Annotated[str, Option("--clock", metavar="PRESET", help="Of a new game: bots, live or days.")]
_Rounds = Annotated[
    int | None, Option("--max-rounds", min=1, max=1000, metavar="N", help="A new game ends after this round.")
]
_Patience = Annotated[
    float | None, Option("--patience", min=0, metavar="SECONDS", help="How long to wait in an outage; by default 300.")
]


@commands.command("bot")
def _bot(
    bot: Annotated[str, Argument(metavar="BOT", help="A house bot's name, or FILE.py:CLASS.")],
    server: _Server = None,
    token: _Token = None,
    code: _Code = "",
    name: _Name = "",
    join: _Join = "",
    against: _Against = "",
    games: Annotated[int | None, Option(min=1, max=10**6, metavar="N", help="How many games to make.")] = None,
    rules: _Rules = "",
    edition: Edition = "",
    option: Settings = None,
    clock: _Clock = "",
    max_rounds: _Rounds = None,
    seed: Seed = None,
    tls: Tls = False,
    ca_file: CaFile = None,
    tls_name: TlsName = None,
    patience: _Patience = None,
    data: Data = None,
    as_json: Json = False,
) -> None:
    """Connect a bot to a server, and play until its event is over.

    The server is by default 127.0.0.1:7600. After a crash, the same call comes back to the seat.
    """
    from rentier.cli.playing.bot import run
    from rentier.cli.playing.entry import GameOptions, PlayerAccess, edition_called

    access = PlayerAccess(server, token, tls, ca_file, tls_name, patience, data)
    options = GameOptions(
        code, name, join, against, rules, clock, max_rounds, seed, edition_called(edition), option or ()
    )
    run(bot, access, options, games, as_json)


@commands.command("play")
def _play(
    server: _Server = None,
    token: _Token = None,
    code: _Code = "",
    name: _Name = "",
    join: _Join = "",
    against: _Against = "",
    new: Annotated[bool, Option("--new", help="Start a game, even if you have an unfinished one.")] = False,
    rules: _Rules = "",
    edition: Edition = "",
    option: Settings = None,
    clock: _Clock = "",
    max_rounds: _Rounds = None,
    seed: Seed = None,
    tls: Tls = False,
    ca_file: CaFile = None,
    tls_name: TlsName = None,
    patience: _Patience = None,
    data: Data = None,
    as_json: Json = False,
) -> None:
    """Play at the terminal.

    With no options it is a game against house bots, which needs no server. The same call takes up an unfinished game.
    """
    from rentier.cli.playing.entry import GameOptions, PlayerAccess, edition_called
    from rentier.cli.playing.play import run

    access = PlayerAccess(server, token, tls, ca_file, tls_name, patience, data)
    options = GameOptions(
        code, name, join, against, rules, clock, max_rounds, seed, edition_called(edition), option or ()
    )
    run(access, options, new, as_json)
