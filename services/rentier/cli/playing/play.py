"""`rentier play`: a person plays at the terminal."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout
from dataclasses import replace

from rentier.cli.options import login_name
from rentier.cli.playing.entry import check_game_options, connect, enter, make_game
from rentier.cli.playing.options import PlayerOptions
from rentier.client import Client
from rentier.rules import Edition
from rentier.tools.terminal.report import final_standings, say_as_json, say_standings
from rentier.tools.terminal.screen import say
from rentier.tools.terminal.session import TerminalSession

_HOUSE = "buyer,cautious,trader"


def run(options: PlayerOptions, new: bool) -> None:
    edition = check_game_options(options)
    with redirect_stdout(sys.stderr) if options.as_json else nullcontext(), _connected(options) as client:
        event = enter(client, options) or _own_game(client, options, edition, new)
        session = TerminalSession(client, event, f"The same command{', without --new,' * new} brings you back.")
        standings = final_standings(client, event) if session.run() else []
        say_standings(standings)
    if options.as_json:
        say_as_json(session.results, standings)


@contextmanager
def _connected(options: PlayerOptions) -> Iterator[Client]:
    """To the server that the options or the settings name, or else to the data folder's."""
    by_setting = not options.data and (os.environ.get("RENTIER_SERVER") or os.environ.get("RENTIER_TOKEN"))
    if options.server or options.token or options.code or by_setting:
        with connect(options) as client:
            yield client
        return
    from rentier.cli.playing.own_server import own_server  # here, as it loads every service

    with (
        own_server(options.data, options.name or login_name("player")) as (address, token),
        connect(replace(options, server=address, token=token, name=""), plain=True) as client,
    ):
        yield client


def _own_game(client: Client, options: PlayerOptions, edition: Edition | None, new: bool) -> str:
    unfinished = [] if new else [event for event in client.events(mine=True) if not event.finished]
    if not unfinished:
        return make_game(client, options, edition, _HOUSE, "days")
    event = unfinished[-1]
    what = "game" if event.game_id else "tournament"
    what += ", with the edition and rules that it began with" if options.shapes_a_game else ""
    say(f"Taking up your unfinished {what}. With --new you would start a game.")
    return event.id
