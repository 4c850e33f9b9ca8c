"""Gathers the groups of commands into the `rentier` command."""

from typing import Annotated, Any

from typer import Exit, Option, Typer, echo
from typer.core import TyperGroup

from rentier.cli.auditing.commands import commands as auditing
from rentier.cli.directing.commands import commands as directing
from rentier.cli.editions.commands import commands as editions
from rentier.cli.engine.commands import commands as engine
from rentier.cli.hosting.commands import commands as hosting
from rentier.cli.identity.commands import commands as identity
from rentier.cli.ladders.commands import commands as ladders
from rentier.cli.ladders.entrant_commands import commands as ladder_entrants
from rentier.cli.ladders.entrant_commands import top_commands as submitting
from rentier.cli.operating.commands import commands as operating
from rentier.cli.playing.commands import commands as playing


class _Commands(TyperGroup):
    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        """`bot` takes a bot as its argument, so it cannot be a group, and `bot new` is a command with two words."""
        return super().resolve_command(ctx, ["bot new", *args[2:]] if args[:2] == ["bot", "new"] else args)

    def list_commands(self, ctx: object) -> list[str]:
        return sorted(self.commands, key=lambda name: name not in ("tournament", "ladder"))


app = Typer(
    cls=_Commands,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
tournament = Typer(no_args_is_help=True, rich_markup_mode=None)
tournament.add_typer(hosting)
tournament.add_typer(directing)
app.add_typer(tournament, name="tournament", help="Host a tournament, direct one, or read its results.")
ladder = Typer(no_args_is_help=True, rich_markup_mode=None)
ladder.add_typer(ladders)
ladder.add_typer(ladder_entrants)
app.add_typer(ladder, name="ladder", help="Make or direct a standing contest of bots, or follow your bot in one.")
app.add_typer(editions, name="edition", help="List the editions, or write and check one of your own.")

app.add_typer(engine)
app.add_typer(auditing)
app.add_typer(playing)
app.add_typer(submitting)
app.add_typer(identity)
app.add_typer(operating)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        from rentier.rules import engine

        echo(f"rentier {version('rentier')} ({'pure Python' if engine.__file__.endswith('.py') else 'compiled'})")
        raise Exit


@app.callback()
def _rentier(
    version: Annotated[bool, Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """Host tournaments of the property-trading game, and audit any game from its log."""
