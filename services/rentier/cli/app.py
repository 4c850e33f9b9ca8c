"""Every command and option. Each command imports its work when it runs, which keeps `--help` quick."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option, Typer, echo
from typer.core import TyperGroup


class _TournamentFirst(TyperGroup):
    def list_commands(self, ctx: object) -> list[str]:
        return sorted(self.commands, key=lambda name: name != "tournament")


app = Typer(
    cls=_TournamentFirst,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
tournament = Typer(no_args_is_help=True, rich_markup_mode=None)
app.add_typer(tournament, name="tournament", help="Host a tournament, or check its sign-up sheet.")

_DATA = Path("rentier-data")

Data = Annotated[Path, Option("--data", metavar="DIR", envvar="RENTIER_DATA", help="Where everything is stored.")]
Json = Annotated[bool, Option("--json", help="Print JSON, and nothing else.")]
Game = Annotated[str, Argument(metavar="GAME", help="A game's id, as `rentier games` lists it.")]
Sheet = Annotated[Path, Argument(metavar="SHEET", help="CSV, TSV or xlsx, with the columns name and bot.")]
Encoding = Annotated[str | None, Option(metavar="NAME", help="The sheet's encoding, if the guess is wrong.")]
Bots = Annotated[
    list[str] | None, Option("--bot", metavar="NAME=FILE.py:CLASS", help="Register a bot of your own. Repeatable.")
]
Rules = Annotated[str, Option(metavar="PRESET", help="arena or classic.")]
Seed = Annotated[int | None, Option(metavar="N", help="Fix all luck, so that the same call gives the same result.")]


class ExportFormat(StrEnum):
    LOG = "log"
    JSONL = "jsonl"
    SCENARIO = "scenario"


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        echo(f"rentier {version('rentier')}")
        raise Exit


@app.callback()
def _rentier(
    version: Annotated[bool, Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """Host tournaments of the property-trading game, and audit any game from its log."""


@tournament.command("run")
def _run(
    sheet: Sheet,
    format_: Annotated[str, Option("--format", metavar="FORMAT", help="How tables are made.")] = "swiss",
    rounds: Annotated[
        int | None, Option(min=1, max=100, metavar="N", help="By default 3, or more for over 64 entrants.")
    ] = None,
    rules: Rules = "arena",
    seed: Seed = None,
    name: Annotated[str, Option("--name", metavar="TEXT", help="A title. A new name is a new tournament.")] = "",
    bot: Bots = None,
    encoding: Encoding = None,
    data: Data = _DATA,
    as_json: Json = False,
) -> None:
    """Host a whole tournament.

    The same call on the same data resumes it, or prints its result if it is over.
    """
    from rentier.cli.tournament import Call, run

    run(Call(sheet, encoding, bot or [], name, format_, rounds, rules, seed), data, as_json)


@tournament.command("check")
def _check(
    sheet: Sheet, bot: Bots = None, encoding: Encoding = None, data: Data = _DATA, as_json: Json = False
) -> None:
    """Show what a sign-up sheet is understood to say."""
    from rentier.cli.entrants import check

    check(sheet, encoding, bot or [], as_json)


@app.command("simulate")
def _simulate(
    bots: Annotated[str, Option(metavar="A,B,C,D", help="A bot for each seat: random, buyer, cautious or trader.")],
    games: Annotated[int, Option(min=1, max=10**8, metavar="N", help="How many games.")] = 100,
    seed: Seed = None,
    rules: Rules = "arena",
    jobs: Annotated[int, Option(min=1, max=256, metavar="N", help="How many processes.")] = 1,
    bot: Bots = None,
    data: Annotated[Path, Option("--data", hidden=True)] = _DATA,
    as_json: Json = False,
) -> None:
    """Play games on the engine alone, with no log."""
    from rentier.cli.simulate import run

    run(bots, bot or [], games, seed, rules, jobs, as_json)


@app.command("scenario")
def _scenario(
    files: Annotated[list[Path], Argument(metavar="FILE...", help="Scenario files.")],
    data: Annotated[Path, Option("--data", hidden=True)] = _DATA,
    as_json: Json = False,
) -> None:
    """Play scenario files, and check what they expect."""
    from rentier.cli.scenario import run

    raise Exit(run(files, as_json))


@app.command("games")
def _games(
    of: Annotated[str, Option("--tournament", metavar="ID", help="Only this tournament's games.")] = "",
    data: Data = _DATA,
    as_json: Json = False,
) -> None:
    """List the stored games."""
    from rentier.cli.games import run

    run(of, data, as_json)


@app.command("export")
def _export(
    game: Game,
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="Where to write it; - is standard output.")],
    format_: Annotated[ExportFormat, Option("--format", help="log is what audit checks.")] = ExportFormat.LOG,
    data: Data = _DATA,
    as_json: Json = False,
) -> None:
    """Write one game to a file."""
    from rentier.cli.export import run

    run(game, output, format_.value, data, as_json)


@app.command("audit")
def _audit(
    targets: Annotated[list[str] | None, Argument(metavar="[FILE_OR_GAME]...", help="Exported logs, or ids.")] = None,
    everything: Annotated[bool, Option("--all", help="Every finished game in the data folder.")] = False,
    data: Data = _DATA,
    as_json: Json = False,
) -> None:
    """Check games: chain, seal, dice, rules and books."""
    from rentier.cli.audit import run

    raise Exit(run(targets or [], everything, data, as_json))


@app.command("show")
def _show(
    target: Annotated[str, Argument(metavar="FILE_OR_GAME", help="An exported log, or a game's id.")],
    at: Annotated[int | None, Option(min=0, metavar="SEQ", help="After this record; by default the last.")] = None,
    data: Data = _DATA,
    as_json: Json = False,
) -> None:
    """Show the board at any moment of a game."""
    from rentier.cli.show import run

    run(target, at, data, as_json)


@app.command("log")
def _log(game: Game, data: Data = _DATA, as_json: Json = False) -> None:
    """Read a game's feed: its whole story in words."""
    from rentier.cli.news import feed

    feed(game, data, as_json)


@app.command("inbox")
def _inbox(
    player: Annotated[str, Argument(metavar="NAME", help="As the standings give it.")],
    data: Data = _DATA,
    as_json: Json = False,
) -> None:
    """Read a player's messages."""
    from rentier.cli.news import inbox

    inbox(player, data, as_json)


@app.command("statement")
def _statement(
    game: Game,
    player: Annotated[str, Option(metavar="NAME", help="Only this player's account.")] = "",
    data: Data = _DATA,
    as_json: Json = False,
) -> None:
    """Show the bank's books of a game."""
    from rentier.cli.statement import run

    run(game, player, data, as_json)


@app.command("rebuild")
def _rebuild(data: Data = _DATA, as_json: Json = False) -> None:
    """Drop every projection, and rebuild it from the log."""
    from rentier.cli.rebuild import run

    run(data, as_json)
