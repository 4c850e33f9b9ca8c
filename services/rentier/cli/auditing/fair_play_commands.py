"""The commands that look over many games for signs of unfairness. Each imports its work when it runs."""

from typing import Annotated

from typer import Argument, Option, Typer

from rentier.cli.directing.shared_options import Call, ReadCommand

commands = Typer(rich_markup_mode=None)

_Targets = Annotated[
    list[str] | None, Argument(metavar="[TARGET]...", help="Exported logs, or ids, of games or tournaments.")
]
_Everything = Annotated[bool, Option("--all", help="Every stored game.")]
_Player = Annotated[str, Option(metavar="NAME", help="Only what concerns this player.")]
_Jobs = Annotated[int | None, Option(min=1, max=256, metavar="N", help="How many processes; by default one a core.")]


@commands.command("fair-play", cls=ReadCommand)
def _fair_play(
    call: Call, targets: _Targets = None, everything: _Everything = False, player: _Player = "", jobs: _Jobs = None
) -> None:
    """Point out pairs and deals that are worth a look.

    It flags, and never punishes: the exit status is 0 whatever it finds.
    """
    from rentier.cli.auditing.fair_play import run

    run(targets or [], everything, player, jobs, call.access, call.as_json)


@commands.command("dice", cls=ReadCommand)
def _dice(call: Call, targets: _Targets = None, everything: _Everything = False, player: _Player = "") -> None:
    """Test the dice of an event, and of each player."""
    from rentier.cli.auditing.dice import run

    run(targets or [], everything, player, call.access, call.as_json)
