"""Declares the commands for tokens, codes and accounts. Each imports its work when it runs."""

from copy import copy
from typing import Annotated, Any, Literal

from typer import Argument, Option, Typer

from rentier.cli.directing.shared_options import Call, ReadCommand
from rentier.cli.options import Data, Json, Server
from rentier.server.location import Location

commands = Typer(rich_markup_mode=None)

_Event = Annotated[str, Option("--event", metavar="ID", help="Only this tournament, ladder or lone game.")]


class _SecretFirstCommand(ReadCommand):
    """Its help says that --token has another default here than in the directing commands."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.params = [copy(each) for each in self.params]
        [token] = (each for each in self.params if "--token" in each.opts)
        vars(token)["help"] = "Act with this token; by default with the cluster's secret, or else RENTIER_TOKEN."


_RoleName = Literal["operator", "director", "player", "spectator"]


@commands.command("token", cls=_SecretFirstCommand)
def _token(
    call: Call,
    role: Annotated[
        _RoleName, Argument(metavar="ROLE", case_sensitive=False, help="operator, director, player or spectator.")
    ],
    name: Annotated[str, Option("--name", metavar="NAME", help="Its holder. The same name is the same player.")] = "",
    player: Annotated[str, Option("--player", metavar="ID", help="A player's id, in place of a name.")] = "",
    event: _Event = "",
    expires: Annotated[str, Option(metavar="TIME", help="How long it lasts, as 90m, 12h, 30d or 1y.")] = "30d",
    fixed: Annotated[bool, Option("--fixed", help="It cannot be renewed.")] = False,
) -> None:
    """Print a new token."""
    from rentier.cli.identity.issue import issue, request_for

    issue(request_for(role, name, player, event, expires, fixed), call.access)


@commands.command("revoke", cls=_SecretFirstCommand)
def _revoke(
    call: Call,
    named: Annotated[str, Argument(metavar="[TOKEN]", help="A token or its id, or - to read it from the input.")] = "",
    player: Annotated[str, Option("--player", metavar="ID", help="Every token that this player has so far.")] = "",
    untraced: Annotated[
        bool, Option("--untraced", help="The event's links and spectators' tokens whose issuer is not on record.")
    ] = False,
    event: _Event = "",
    successor: Annotated[
        str, Option("--hand-over-to", metavar="TOKEN", help="Keep the players' links, for this token or id.")
    ] = "",
    dry_run: Annotated[bool, Option("--dry-run", help="Only say how much would end.")] = False,
    force: Annotated[bool, Option("--force", help="Revoke an id even if it is not on record.")] = False,
) -> None:
    """End a token and all that it has issued."""
    from rentier.cli.identity.revoke import request_for, revoke

    revoke(request_for(named, player, untraced, event, successor, dry_run, force), call.access)


@commands.command("tokens", cls=_SecretFirstCommand)
def _tokens(
    call: Call,
    event: _Event = "",
    player: Annotated[str, Option("--player", metavar="ID", help="Only this player's.")] = "",
    issuer: Annotated[
        str, Option("--issuer", metavar="ID", help="Only those that this token has issued or taken over.")
    ] = "",
    ended: Annotated[bool, Option("--all", help="Also those that no longer work.")] = False,
) -> None:
    """List who has been given a token, and by whom."""
    from rentier.cli.identity.listing import list_tokens

    list_tokens(event, player, issuer, ended, call.access)


@commands.command("code", cls=_SecretFirstCommand)
def _code(
    call: Call,
    event: Annotated[str, Argument(metavar="EVENT", help="The id of a tournament, a ladder or a lone game.")],
    replace: Annotated[bool, Option("--replace", help="Withdraw the code, and print a new one.")] = False,
) -> None:
    """Print the code that players register with."""
    from rentier.cli.identity.issue import print_code

    print_code(event, replace, call.access)


@commands.command("players")
def _players(event: _Event = "", data: Data = None, server: Server = None, as_json: Json = False) -> None:
    """List the players who have accounts."""
    from rentier.cli.identity.players import list_players

    list_players(event, Location(data, server), as_json)


@commands.command("erase")
def _erase(
    player: Annotated[str, Argument(metavar="PLAYER", help="Their id, as `rentier players` lists it.")],
    event: _Event = "",
    data: Data = None,
    server: Server = None,
    as_json: Json = False,
) -> None:
    """Delete a player's account and webhooks, and end their tokens."""
    from rentier.cli.identity.players import erase

    erase(player, event, Location(data, server), as_json)
