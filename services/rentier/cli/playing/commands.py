"""The commands of a player. Each imports its work when it runs."""

from typing import Annotated

from typer import Argument, Context, Option, Typer

from rentier.cli.options_command import OptionsCommand
from rentier.cli.playing.options import PlayerOptions

commands = Typer(rich_markup_mode=None)


class _PlayerCommand(OptionsCommand):
    options = PlayerOptions


@commands.command("bot", cls=_PlayerCommand)
def _bot(
    context: Context,
    bot: Annotated[str, Argument(metavar="BOT", help="A house bot's name, or FILE.py:CLASS.")],
    games: Annotated[int | None, Option(min=1, max=10**6, metavar="N", help="How many games to make.")] = None,
    orders: Annotated[
        bool, Option("--orders/--no-orders", help="Let the server play the defaults that the bot has no method for.")
    ] = True,
) -> None:
    """Connect a bot to a server, and play until its event is over.

    The server is by default 127.0.0.1:7600. After a crash, the same call comes back to the seat.

    To write a bot of your own, start with `rentier bot new`.
    """
    from rentier.cli.playing.bot import run

    run(bot, context.obj, games, orders)


@commands.command("play", cls=_PlayerCommand)
def _play(
    context: Context,
    new: Annotated[bool, Option("--new", help="Start a game, even if you have an unfinished one.")] = False,
) -> None:
    """Play at the terminal.

    With no options it is a game against house bots, which needs no server. The same call takes up an unfinished game.
    """
    from rentier.cli.playing.play import run

    run(context.obj, new)
