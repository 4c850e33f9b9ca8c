"""Declares the commands that read a log, such as `audit` and `show`. Each imports its work when it runs."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Exit, Option, Typer

from rentier.cli.directing.shared_options import Call, ReadCommand
from rentier.cli.options import Bots, Data, Json, Seed, Server
from rentier.server.location import Location

commands = Typer(rich_markup_mode=None)

_Target = Annotated[str, Argument(metavar="FILE_OR_GAME", help="An exported log, or a game's id.")]
_Targets = Annotated[
    list[str] | None,
    Argument(metavar="[FILE_OR_ID]...", help="Exported logs, or ids of games, tournaments or ladders."),
]
_Output = Annotated[Path, Option("--output", "-o", metavar="FILE", help="Where to write it; - is standard output.")]
_At = Annotated[int | None, Option(min=0, metavar="SEQ", help="The record; by default the last.")]
_Surveyed = Annotated[
    list[str] | None, Argument(metavar="[TARGET]...", help="Exported logs, or ids, of games, tournaments or ladders.")
]
_Everything = Annotated[bool, Option("--all", help="Every stored game.")]
_Player = Annotated[str, Option(metavar="NAME", help="Only what concerns this player.")]
_Jobs = Annotated[int | None, Option(min=1, max=256, metavar="N", help="How many processes; by default one a core.")]
_ExportFormat = Literal["log", "jsonl", "scenario", "html"]
_RowFormat = Literal["jsonl", "csv", "parquet"]


@commands.command("games", cls=ReadCommand)
def _games(
    call: Call,
    of: Annotated[str, Option("--tournament", metavar="ID", help="Only this tournament's or ladder's games.")] = "",
) -> None:
    """List the stored games."""
    from rentier.cli.auditing.games import run

    run(of, call.access)


@commands.command("export", cls=ReadCommand)
def _export(
    call: Call,
    id_: Annotated[str, Argument(metavar="ID", help="Of a game, a tournament or a ladder.")],
    output: _Output,
    format_: Annotated[
        _ExportFormat | None, Option("--format", help="By default what FILE ends in, or log, which audit checks.")
    ] = None,
    source: Annotated[str, Option("--from", metavar="FILE", help="Take the game out of an exported log.")] = "",
) -> None:
    """Write one game, or a whole tournament or ladder, to a file."""
    from rentier.cli.auditing.export import run

    run(id_, source, output, format_ or "", call.access)


@commands.command("audit", cls=ReadCommand)
def _audit(
    call: Call,
    targets: _Targets = None,
    everything: Annotated[bool, Option("--all", help="Every finished game that is stored.")] = False,
    keys: Annotated[list[str] | None, Option("--key", metavar="HEX", help="The host's public key. Repeatable.")] = None,
    partial: Annotated[bool, Option("--partial", help="Accept what is still in play; its dice go unchecked.")] = False,
    receipts: Annotated[
        list[Path] | None, Option("--receipts", metavar="PATH", help="A file or folder of receipts. Repeatable.")
    ] = None,
    jobs: _Jobs = None,
) -> None:
    """Check games, tournaments and ladders: chain, seal, dice, rules, ledger, pairings and standings."""
    from rentier.cli.auditing.audit import AuditOptions, run

    options = AuditOptions(everything, keys or [], partial, receipts or [], jobs)
    raise Exit(run(targets or [], options, call.access))


@commands.command("events", cls=ReadCommand)
def _events(
    call: Call,
    targets: _Targets = None,
    everything: Annotated[bool, Option("--all", help="Every game that is stored.")] = False,
    kinds: Annotated[list[str] | None, Option("--kind", metavar="KIND", help="Such as paid. Repeatable.")] = None,
    output: _Output = Path("-"),
    format_: Annotated[_RowFormat | None, Option("--format", help="By default what FILE ends in, or jsonl.")] = None,
    decisions: Annotated[bool, Option("--decisions", help="A Parquet row for each decision instead.")] = False,
) -> None:
    """Write the game events of many games as rows, for analysis."""
    from rentier.cli.auditing.events import Extract, run

    run(targets or [], Extract(everything, kinds or [], output, format_ or "", decisions), call.access)


@commands.command("show", cls=ReadCommand)
def _show(call: Call, target: _Target, at: _At = None) -> None:
    """Show the board at any moment of a game."""
    from rentier.cli.auditing.show import run

    run(target, at, call.access)


@commands.command("open", cls=ReadCommand)
def _open(
    call: Call,
    target: _Target,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="The page; by default FILE_OR_GAME.html.")
    ] = None,
) -> None:
    """Replay a game in your browser, with no server."""
    from rentier.cli.auditing.open_page import run

    run(target, output, call.access)


@commands.command("explain", cls=ReadCommand)
def _explain(call: Call, target: _Target, at: _At = None) -> None:
    """Say what happened in one record, and why."""
    from rentier.cli.auditing.explain import run

    run(target, at, call.access)


@commands.command("log", cls=ReadCommand)
def _log(
    call: Call,
    target: _Target,
    players: Annotated[list[str] | None, Option("--player", metavar="NAME", help="What concerns them.")] = None,
    rounds: Annotated[str, Option("--round", metavar="N", help="One game round, or a span such as 7-9.")] = "",
    kinds: Annotated[list[str] | None, Option("--kind", metavar="KIND", help="Such as rent, trade or jail.")] = None,
    reasons: Annotated[bool, Option("--why", help="Add each line's reason and ruling.")] = False,
) -> None:
    """Tell a game's story in words.

    --player and --kind can be repeated.
    """
    from rentier.cli.auditing.story import StoryFilter, run

    run(target, StoryFilter(players or [], rounds, kinds or [], reasons), call.access)


@commands.command("journal", cls=ReadCommand)
def _journal(call: Call, target: _Target) -> None:
    """List a game's timeouts, late and refused commands, and lost connections."""
    from rentier.cli.auditing.journal import run

    run(target, call.access)


@commands.command("statement", cls=ReadCommand)
def _statement(
    call: Call,
    target: _Target,
    player: Annotated[str, Option(metavar="NAME", help="Only this player's account.")] = "",
) -> None:
    """Show the ledger of a game."""
    from rentier.cli.auditing.statement import run

    run(target, player, call.access)


@commands.command("odds", cls=ReadCommand)
def _odds(
    call: Call,
    target: _Target,
    at: _At = None,
    games: Annotated[int, Option(min=1, max=10**6, metavar="N", help="How many games to play on.")] = 400,
    bots: Annotated[
        str, Option(metavar="A,B,C,D", help="One for all, or one a seat; by default its own house bot, or trader.")
    ] = "",
    bot: Bots = None,
    seed: Seed = None,
    jobs: _Jobs = None,
) -> None:
    """Give each player's chance, from any moment of a game."""
    from rentier.cli.auditing.odds import Trial, run

    run(target, at, Trial(games, bots, bot or [], seed, jobs), call.access)


@commands.command("inbox")
def _inbox(
    player: Annotated[str, Argument(metavar="NAME", help="As the standings give it.")],
    data: Data = None,
    server: Server = None,
    as_json: Json = False,
) -> None:
    """Read a player's messages."""
    from rentier.cli.auditing.inbox import run

    run(player, Location(data, server), as_json)


@commands.command("fair-play", cls=ReadCommand)
def _fair_play(
    call: Call, targets: _Surveyed = None, everything: _Everything = False, player: _Player = "", jobs: _Jobs = None
) -> None:
    """Point out pairs and deals that are worth a look.

    It flags, and never punishes: the exit status is 0 whatever it finds.
    """
    from rentier.cli.auditing.fair_play import run

    run(targets or [], everything, player, jobs, call.access)


@commands.command("dice", cls=ReadCommand)
def _dice(call: Call, targets: _Surveyed = None, everything: _Everything = False, player: _Player = "") -> None:
    """Test the dice of an event, and of each player."""
    from rentier.cli.auditing.dice import run

    run(targets or [], everything, player, call.access)
