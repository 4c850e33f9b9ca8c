"""Every command and option. Each command imports its work when it runs, which keeps `--help` quick."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option, Typer, echo
from typer.core import TyperGroup

from rentier.cli.auditing.commands import commands as auditing
from rentier.cli.auditing.fair_play_commands import commands as fair_play
from rentier.cli.directing.commands import commands as directing
from rentier.cli.editions.commands import commands as editions
from rentier.cli.hosting.commands import commands as hosting
from rentier.cli.identity.commands import commands as identity
from rentier.cli.operating.commands import commands as operating
from rentier.cli.options import Bots, Data, Edition, IdleData, IdleServer, Json, Rules, Seed, Server, Settings
from rentier.cli.playing.commands import commands as playing
from rentier.server.location import Location, data_folder
from rentier.server.service_names import SERVICES, USUAL_WEB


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
tournament.add_typer(hosting)
tournament.add_typer(directing)
app.add_typer(tournament, name="tournament", help="Host a tournament, direct one, or read its results.")
app.add_typer(editions, name="edition", help="List the editions, or write and check one of your own.")

app.add_typer(auditing)
app.add_typer(fair_play)
app.add_typer(playing)
app.add_typer(identity)
app.add_typer(operating)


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


@app.command("simulate")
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

    run(bots, bot or [], games, seed, rules, jobs, as_json, edition=edition, settings=option or [])


@app.command("scenario")
def _scenario(
    files: Annotated[list[Path], Argument(metavar="FILE...", help="Scenario files.")],
    data: IdleData = None,
    server: IdleServer = None,
    as_json: Json = False,
) -> None:
    """Play scenario files, and check what they expect."""
    from rentier.cli.engine.scenario import run

    raise Exit(run(files, as_json))


@app.command("inbox")
def _inbox(
    player: Annotated[str, Argument(metavar="NAME", help="As the standings give it.")],
    data: Data = None,
    server: Server = None,
    as_json: Json = False,
) -> None:
    """Read a player's messages."""
    from rentier.cli.auditing.inbox import run

    run(player, Location(data, server), as_json)


@app.command("rebuild")
def _rebuild(data: Data = None, server: Server = None, as_json: Json = False) -> None:
    """Drop every projection, and rebuild it from the log."""
    from rentier.cli.operating.rebuild import run

    run(Location(data, server), as_json)


@app.command("serve")
def _serve(
    names: Annotated[
        list[str] | None, Argument(metavar="[SERVICE]...", help=f"Any of {', '.join(SERVICES)}, web; by default all.")
    ] = None,
    listen: Annotated[str, Option(metavar="HOST:PORT", help="Where gRPC is answered.")] = "127.0.0.1:7600",
    web: Annotated[
        str | None, Option(metavar="HOST:PORT", help=f"Where the pages are served, or off; by default {USUAL_WEB}.")
    ] = None,
    metrics: Annotated[str | None, Option(metavar="HOST:PORT", help="Where Prometheus may read metrics.")] = None,
    bot: Bots = None,
    data: Data = None,
) -> None:
    """Run services until stopped.

    They run on Kafka if RENTIER_KAFKA names a broker, and otherwise all together on the data folder.
    """
    from rentier.cli.operating.serve import run

    run(names or [], listen, web, metrics, bot or [], data)


@app.command("status")
def _status(data: IdleData = None, server: Server = None, as_json: Json = False) -> None:
    """List a cluster's copies, and the partitions that each owns."""
    from rentier.cli.operating.status import run

    raise Exit(run(Location(None, server), as_json))


@app.command("import")
def _import(
    server: Annotated[str, Option("--server", metavar="HOST:PORT", envvar="RENTIER_SERVER", help="The cluster.")],
    folder: Annotated[Path | None, Argument(metavar="[DIR]", help="The data folder, as --data would name it.")] = None,
    data: Data = None,
    as_json: Json = False,
) -> None:
    """Copy a data folder's finished tournaments into a cluster."""
    from rentier.cli.operating.importing import run

    raise Exit(run(data_folder(folder or data), server, as_json))


@app.command("keys")
def _keys(
    rotate: Annotated[bool, Option("--rotate", help="Add a host key, which seals new tournaments.")] = False,
    replace_lost: Annotated[
        bool, Option("--replace-lost", help="Make a new host key and secret where they are lost, with no backup.")
    ] = False,
    data: Data = None,
    as_json: Json = False,
) -> None:
    """Make the host key and the cluster's secret, and print the public key."""
    from rentier.cli.operating.keys import run

    run(rotate, replace_lost, data, as_json)
