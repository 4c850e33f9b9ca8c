"""Declares an operator's commands, such as `serve` and `keys`. Each imports its work when it runs."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option, Typer

from rentier.cli.options import Bots, CaFile, Data, IdleData, Json, Server, Tls, TlsName
from rentier.server.backend import data_folder
from rentier.server.location import Location
from rentier.server.service_registry import SERVICES, USUAL_WEB

commands = Typer(rich_markup_mode=None)

_DAY_S = 86_400


@commands.command("rebuild")
def _rebuild(data: Data = None, server: Server = None, as_json: Json = False) -> None:
    """Rebuild the database's tables from the log. The old ones answer queries meanwhile."""
    from rentier.cli.operating.rebuild import run

    run(Location(data, server), as_json)


@commands.command("serve")
def _serve(
    names: Annotated[
        list[str] | None, Argument(metavar="[SERVICE]...", help=f"Any of {', '.join(SERVICES)}, web; by default all.")
    ] = None,
    listen: Annotated[str, Option(metavar="HOST:PORT", help="Where gRPC is answered.")] = "127.0.0.1:7600",
    web: Annotated[
        str | None, Option(metavar="HOST:PORT", help=f"Where the web app is served, or off; by default {USUAL_WEB}.")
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


@commands.command("runner")
def _runner(
    server: Annotated[
        str, Option("--server", metavar="HOST:PORT", envvar="RENTIER_SERVER", help="The server or the cluster.")
    ],
    gateway: Annotated[
        str | None, Option(metavar="HOST:PORT", help="The gateway that programs play at; by default the server.")
    ] = None,
    cores: Annotated[
        int | None, Option(min=1, max=1024, metavar="N", help="Matches at once; by default one for each core.")
    ] = None,
    data: Data = None,
) -> None:
    """Build and play the programs of a server's ladders on this machine, until stopped.

    It needs the cluster's secret: in RENTIER_SECRET_FILE, or in the data folder's keys.
    """
    from rentier.cli.operating.runner import run

    run(server, gateway, cores, data)


@commands.command("status")
def _status(data: IdleData = None, server: Server = None, as_json: Json = False) -> None:
    """List a cluster's instances, and the partitions that each owns."""
    from rentier.cli.operating.status import run

    raise Exit(run(Location(None, server), as_json))


@commands.command("backup")
def _backup(
    output: Annotated[Path, Option("-o", "--output", metavar="FILE", help="The file to write.")],
    data: Data = None,
    server: Server = None,
    as_json: Json = False,
) -> None:
    """Copy the whole log and the keys into one file, while games go on.

    Without --data or --server, it reads Kafka if RENTIER_KAFKA names a broker.
    """
    from rentier.cli.operating.backup import backup

    backup(output, data, server, as_json)


@commands.command("restore")
def _restore(
    file: Annotated[Path, Argument(metavar="FILE", help="A file that `rentier backup` wrote.")],
    keys_only: Annotated[bool, Option("--keys-only", help="Only add the keys that are missing.")] = False,
    data: Data = None,
    server: Server = None,
    as_json: Json = False,
) -> None:
    """Restore a backup into an empty data folder or cluster.

    Without --data or --server, it writes to Kafka if RENTIER_KAFKA names a broker.
    """
    from rentier.cli.operating.backup import restore

    restore(file, keys_only, data, server, as_json)


@commands.command("import")
def _import(
    server: Annotated[str, Option("--server", metavar="HOST:PORT", envvar="RENTIER_SERVER", help="The cluster.")],
    folder: Annotated[Path | None, Argument(metavar="[DIR]", help="The data folder, as --data would name it.")] = None,
    data: Data = None,
    as_json: Json = False,
) -> None:
    """Copy a data folder's finished tournaments into a cluster."""
    from rentier.cli.operating.importing import run

    raise Exit(run(data_folder(folder or data), server, as_json))


@commands.command("keys")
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


@commands.command("load")
def _load(
    games: Annotated[int, Option(min=1, max=10**6, metavar="N", help="Games in play at once.")] = 50,
    seats: Annotated[int, Option(min=2, max=8, metavar="N", help="Players in each.")] = 4,
    connections: Annotated[
        int | None,
        Option(min=2, max=50_000, metavar="N", help="Players, each with one stream; by default one a seat, up to 200."),
    ] = None,
    rate: Annotated[int | None, Option(min=1, metavar="N", help="Moves a second; by default flat out.")] = None,
    seconds: Annotated[float, Option(min=0.1, max=7 * _DAY_S, metavar="S", help="How long to measure.")] = 10,
    warm_up: Annotated[float, Option(min=0, max=_DAY_S, metavar="S", help="How long to play before that.")] = 2,
    max_rounds: Annotated[int, Option(min=1, max=1000, metavar="N", help="A game ends after this game round.")] = 100,
    orders: Annotated[bool, Option("--orders", help="Leave the moves that are no choice to standing orders.")] = False,
    verify: Annotated[bool, Option("--verify", help="Find every acknowledged move in its game's log.")] = False,
    server: Annotated[
        str | None, Option("--server", metavar="HOST:PORT", help="A gateway; by default it starts its own server.")
    ] = None,
    token: Annotated[
        str | None, Option("--token", metavar="TOKEN", help="An operator's token; by default RENTIER_TOKEN.")
    ] = None,
    tls: Tls = False,
    ca_file: CaFile = None,
    tls_name: TlsName = None,
    patience: Annotated[
        float, Option(min=0.1, max=_DAY_S, metavar="S", help="How long to keep trying during an outage.")
    ] = 120,
    data: IdleData = None,
    as_json: Json = False,
) -> None:
    """Play many games at once as outside players, and measure the server.

    The games stay in its log for good, so give --server only a server that is meant for it.
    """
    from rentier.cli.operating.load import run, target_of
    from rentier.tools.load.plan import LoadPlan, Shape

    shape = Shape.of(games, seats, connections, max_rounds)
    plan = LoadPlan(shape, rate, seconds, warm_up, verify, patience, orders)
    raise Exit(run(plan, target_of(server, token, tls, ca_file, tls_name), as_json))
