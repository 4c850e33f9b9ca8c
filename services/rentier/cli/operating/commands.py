"""The load generator's command. It imports its work when it runs."""

from typing import Annotated

from typer import Exit, Option, Typer

from rentier.cli.options import CaFile, IdleData, Json, Tls, TlsName

commands = Typer(rich_markup_mode=None)

_DAY_S = 86_400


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
    max_rounds: Annotated[int, Option(min=1, max=1000, metavar="N", help="A game ends after this round.")] = 100,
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
    patience: Annotated[float, Option(min=0.1, max=_DAY_S, metavar="S", help="How long to sit out an outage.")] = 120,
    data: IdleData = None,
    as_json: Json = False,
) -> None:
    """Play many games at once as outside players, and measure the server.

    The games stay in its log for good, so give --server only a server that is meant for it.
    """
    from rentier.tools.load.command import run, target_of
    from rentier.tools.load.plan import LoadPlan, Shape

    shape = Shape.of(games, seats, connections, max_rounds)
    plan = LoadPlan(shape, rate, seconds, warm_up, verify, patience)
    raise Exit(run(plan, target_of(server, token, tls, ca_file, tls_name), as_json))
