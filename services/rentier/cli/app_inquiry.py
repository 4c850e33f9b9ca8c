"""The commands that answer from a log. Each imports its work when it runs."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option, Typer

from rentier.cli.directing.declaring import Call, declarer
from rentier.cli.options import Bots, Game, Seed

commands = Typer(rich_markup_mode=None)
_reads = declarer(commands, acts=False)

_Target = Annotated[str, Argument(metavar="FILE_OR_GAME", help="An exported log, or a game's id.")]
_At = Annotated[int | None, Option(min=0, metavar="SEQ", help="The record; by default the last.")]
_Jobs = Annotated[int | None, Option(min=1, max=256, metavar="N", help="How many processes; by default one a core.")]


class ExportFormat(StrEnum):
    LOG = "log"
    JSONL = "jsonl"
    SCENARIO = "scenario"


@_reads("games")
def _games(
    call: Call, of: Annotated[str, Option("--tournament", metavar="ID", help="Only this tournament's games.")] = ""
) -> None:
    """List the stored games."""
    from rentier.cli.inquiry.games import run

    run(of, call.access, call.as_json)


@_reads("export")
def _export(
    call: Call,
    game: Game,
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="Where to write it; - is standard output.")],
    format_: Annotated[ExportFormat, Option("--format", help="log is what audit checks.")] = ExportFormat.LOG,
) -> None:
    """Write one game to a file."""
    from rentier.cli.inquiry.export import run

    run(game, output, format_.value, call.access, call.as_json)


@_reads("audit")
def _audit(
    call: Call,
    targets: Annotated[list[str] | None, Argument(metavar="[FILE_OR_GAME]...", help="Exported logs, or ids.")] = None,
    everything: Annotated[bool, Option("--all", help="Every finished game in the data folder.")] = False,
) -> None:
    """Check games: chain, seal, dice, rules and books."""
    from rentier.cli.inquiry.audit import run

    raise Exit(run(targets or [], everything, call.access, call.as_json))


@_reads("show")
def _show(call: Call, target: _Target, at: _At = None) -> None:
    """Show the board at any moment of a game."""
    from rentier.cli.inquiry.show import run

    run(target, at, call.access, call.as_json)


@_reads("explain")
def _explain(call: Call, target: _Target, at: _At = None) -> None:
    """Say what happened in one record, and why."""
    from rentier.cli.inquiry.explain import run

    run(target, at, call.access, call.as_json)


@_reads("log")
def _log(
    call: Call,
    target: _Target,
    players: Annotated[list[str] | None, Option("--player", metavar="NAME", help="What concerns them.")] = None,
    rounds: Annotated[str, Option("--round", metavar="N", help="One round, or a span such as 7-9.")] = "",
    kinds: Annotated[list[str] | None, Option("--kind", metavar="KIND", help="Such as rent, trade or jail.")] = None,
    reasons: Annotated[bool, Option("--why", help="Add each line's reason and ruling.")] = False,
) -> None:
    """Tell a game's story in words.

    --player and --kind can be repeated.
    """
    from rentier.cli.inquiry.story import Wishes, run

    run(target, Wishes(players or [], rounds, kinds or [], reasons), call.access, call.as_json)


@_reads("journal")
def _journal(call: Call, target: _Target) -> None:
    """List a game's timeouts, late and refused commands, and lost connections."""
    from rentier.cli.inquiry.journal import run

    run(target, call.access, call.as_json)


@_reads("statement")
def _statement(
    call: Call,
    target: _Target,
    player: Annotated[str, Option(metavar="NAME", help="Only this player's account.")] = "",
) -> None:
    """Show the bank's books of a game."""
    from rentier.cli.inquiry.statement import run

    run(target, player, call.access, call.as_json)


@_reads("odds")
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
    from rentier.cli.inquiry.odds import Trial, run

    run(target, at, Trial(games, bots, bot or [], seed, jobs), call.access, call.as_json)
