"""The commands for tokens and accounts. Each imports its work when it runs."""

from enum import StrEnum
from typing import Annotated

from typer import Argument, Option, Typer

from rentier.cli.backend import Where
from rentier.cli.options import Data, Json, Server

commands = Typer(rich_markup_mode=None)

_Event = Annotated[str, Option("--event", metavar="ID", help="Only this tournament or lone game.")]


class RoleName(StrEnum):
    OPERATOR = "operator"
    DIRECTOR = "director"
    PLAYER = "player"
    SPECTATOR = "spectator"


@commands.command("token")
def _token(
    role: Annotated[
        RoleName, Argument(metavar="ROLE", case_sensitive=False, help="operator, director, player or spectator.")
    ],
    name: Annotated[str, Option("--name", metavar="NAME", help="Its holder. The same name is the same player.")] = "",
    player: Annotated[str, Option("--player", metavar="ID", help="A player's id, in place of a name.")] = "",
    event: _Event = "",
    expires: Annotated[str, Option(metavar="TIME", help="How long it lasts, as 90m, 12h, 30d or 1y.")] = "30d",
    fixed: Annotated[bool, Option("--fixed", help="It cannot be renewed.")] = False,
    data: Data = None,
    server: Server = None,
    as_json: Json = False,
) -> None:
    """Print a new token."""
    from rentier.cli.tokens import Wish, issue

    issue(Wish(role, name, player, event, expires, fixed), Where(data, server), as_json)


@commands.command("revoke")
def _revoke(
    token: Annotated[str, Argument(metavar="[TOKEN]", help="A token or its id, or - to read it from the input.")] = "",
    player: Annotated[str, Option("--player", metavar="ID", help="Every token that this player has so far.")] = "",
    event: _Event = "",
    data: Data = None,
    server: Server = None,
    as_json: Json = False,
) -> None:
    """End a token, with its renewals and open streams."""
    from rentier.cli.tokens import revoke

    revoke(token, player, event, Where(data, server), as_json)


@commands.command("code")
def _code(
    event: Annotated[str, Argument(metavar="EVENT", help="The id of a tournament or of a lone game.")],
    data: Data = None,
    server: Server = None,
    as_json: Json = False,
) -> None:
    """Print the code that players register with."""
    from rentier.cli.tokens import print_code

    print_code(event, Where(data, server), as_json)


@commands.command("players")
def _players(event: _Event = "", data: Data = None, server: Server = None, as_json: Json = False) -> None:
    """List the players who have accounts."""
    from rentier.cli.players import list_players

    list_players(event, Where(data, server), as_json)


@commands.command("erase")
def _erase(
    player: Annotated[str, Argument(metavar="PLAYER", help="Their id, as `rentier players` lists it.")],
    event: _Event = "",
    data: Data = None,
    server: Server = None,
    as_json: Json = False,
) -> None:
    """Delete a player's account and webhooks, and end their tokens."""
    from rentier.cli.players import erase

    erase(player, event, Where(data, server), as_json)
