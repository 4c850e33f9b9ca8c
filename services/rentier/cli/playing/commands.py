"""The commands of a player. Each imports its work when it runs."""

from collections.abc import Callable
from inspect import Parameter, Signature, signature
from typing import Annotated, Any

from typer import Argument, Option, Typer

from rentier.cli.playing.options import PlayerOptions

commands = Typer(rich_markup_mode=None)


def _with_player_options(command: Callable[..., None]) -> Callable[..., None]:
    """Typer reads options from a signature, so `**shared` is replaced there by the fields of `PlayerOptions`."""
    *own, _ = (each.replace(kind=Parameter.KEYWORD_ONLY) for each in signature(command).parameters.values())
    shared = list(signature(PlayerOptions).parameters.values())
    after_against = [each.name for each in shared].index("against") + 1  # where --help lists the command's own
    vars(command)["__signature__"] = Signature([*shared[:after_against], *own, *shared[after_against:]])
    return command


@commands.command("bot")
@_with_player_options
def _bot(
    bot: Annotated[str, Argument(metavar="BOT", help="A house bot's name, or FILE.py:CLASS.")],
    games: Annotated[int | None, Option(min=1, max=10**6, metavar="N", help="How many games to make.")] = None,
    **shared: Any,
) -> None:
    """Connect a bot to a server, and play until its event is over.

    The server is by default 127.0.0.1:7600. After a crash, the same call comes back to the seat.
    """
    from rentier.cli.playing.bot import run

    run(bot, PlayerOptions(**shared), games)


@commands.command("play")
@_with_player_options
def _play(
    new: Annotated[bool, Option("--new", help="Start a game, even if you have an unfinished one.")] = False,
    **shared: Any,
) -> None:
    """Play at the terminal.

    With no options it is a game against house bots, which needs no server. The same call takes up an unfinished game.
    """
    from rentier.cli.playing.play import run

    run(PlayerOptions(**shared), new)
