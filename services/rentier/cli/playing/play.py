"""`rentier play`: a person plays at the terminal."""

import getpass
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout
from dataclasses import replace

from rentier.cli.playing.entry import GameOptions, PlayerAccess, connect, enter, make_game
from rentier.client import Client
from rentier.tools.terminal.report import final_standings, say_as_json, say_standings
from rentier.tools.terminal.screen import say
from rentier.tools.terminal.session import TerminalSession

_HOUSE = "buyer,cautious,trader"


def run(access: PlayerAccess, options: GameOptions, new: bool, as_json: bool) -> None:
    with redirect_stdout(sys.stderr) if as_json else nullcontext(), _seated(access, options, new) as (client, event):
        session = TerminalSession(client, event, f"The same command{', without --new,' * new} brings you back.")
        standings = final_standings(client, event) if session.run() else []
        say_standings(standings)
    if as_json:
        say_as_json(session.results, standings)


@contextmanager
def _seated(access: PlayerAccess, options: GameOptions, new: bool) -> Iterator[tuple[Client, str]]:
    with _server(access, options) as (access, options), connect(access, options) as client:
        yield client, enter(client, access, options) or _own_game(client, options, new)


@contextmanager
def _server(access: PlayerAccess, options: GameOptions) -> Iterator[tuple[PlayerAccess, GameOptions]]:
    by_setting = not access.data and (os.environ.get("RENTIER_SERVER") or os.environ.get("RENTIER_TOKEN"))
    if access.server or access.token or options.code or by_setting:
        yield access, options
        return
    from rentier.cli.playing.own_server import own_server  # here, as it loads every service

    with own_server(access.data, options.name or _login_name()) as (address, token):
        yield replace(access, server=address, token=token, tls=False, ca_file=""), replace(options, name="")


def _own_game(client: Client, options: GameOptions, new: bool) -> str:
    unfinished = [] if new else [event for event in client.events(mine=True) if not event.finished]
    if not unfinished:
        return make_game(client, options, _HOUSE, "days")
    event = unfinished[-1]
    what = "game" if event.game_id else "tournament"
    what += ", with the edition and rules that it began with" if options.shapes_a_game else ""
    say(f"Taking up your unfinished {what}. With --new you would start a game.")
    return event.id


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return "player"
