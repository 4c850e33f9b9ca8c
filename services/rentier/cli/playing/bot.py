"""`rentier bot`: plays a bot on a server."""

import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import nullcontext, redirect_stdout
from functools import partial
from itertools import count
from threading import Lock

from rentier.bots import Bot
from rentier.bots.roster import find_bot, is_a_file_and_class, load_roster
from rentier.cli.playing.entry import check_game_options, connect, enter, make_game
from rentier.cli.playing.options import PlayerOptions
from rentier.client import Client, Result, Standing
from rentier.errors import InputError
from rentier.platform.console import say, warn
from rentier.text.words import counted
from rentier.tools.terminal.report import (
    final_standings,
    in_words,
    look_for_changes,
    say_as_json,
    say_changes,
    say_failures,
    say_standings,
)

# Well inside a server's limits on one player's streams and unfinished games.
_GAMES_AT_ONCE = 4
_Play = Callable[[str], list[Result]]


def run(bot: str, options: PlayerOptions, games: int | None, orders: bool) -> None:
    edition = check_game_options(options)
    if (games or options.shapes_a_game) and not options.against:
        raise InputError("A new game needs --against, such as --against buyer,trader.")
    results: list[Result] = []
    standings: list[Standing] = []
    one_at_a_time = Lock()

    def report(result: Result) -> None:
        with one_at_a_time:
            results.append(result)
            say(in_words(result))
            sys.stdout.flush()

    try:
        with redirect_stdout(sys.stderr) if options.as_json else nullcontext():  # bots may print
            kind = _load(bot)
            with connect(options) as client:
                play = partial(client.play, kind, on_result=report, orders=orders)
                if options.against:
                    new_game = partial(make_game, client, options, edition, "", "bots")
                    _play_new_games(client, play, new_game, games or 1)
                else:
                    standings = _play_event(client, play, enter(client, options), results)
    except KeyboardInterrupt:
        _sum_up(results, standings, options.as_json)
        raise
    _sum_up(results, standings, options.as_json)


def _load(bot: str) -> type[Bot]:
    if not is_a_file_and_class(bot):
        return find_bot(load_roster(), bot).kind
    return load_roster([f"mine={bot}"])["mine"].kind


def _play_event(client: Client, play: _Play, event: str, results: list[Result]) -> list[Standing]:
    """`play` adds to `results`."""
    warn(f"Playing in {event} until it is over." if event else "Playing every game of this player's, until Ctrl-C.")
    try:
        say_changes(results, play(event))
    except KeyboardInterrupt:
        look_for_changes(client, results)
        raise
    return final_standings(client, event)


def _play_new_games(client: Client, play: _Play, new_game: Callable[[int], str], games: int) -> None:
    numbers = count()

    def play_in_turn() -> None:
        while (number := next(numbers)) < games:
            play(new_game(number))

    # The client is closed first, so that after a failure or Ctrl-C the other threads end at once.
    with ThreadPoolExecutor(_GAMES_AT_ONCE) as pool, client:
        for player in as_completed([pool.submit(play_in_turn) for _ in range(_GAMES_AT_ONCE)]):
            player.result()


def _sum_up(results: list[Result], standings: list[Standing], as_json: bool) -> None:
    if as_json:
        say_as_json(results, standings)
        return
    if len(results) > 1:
        say(f"{results[0].name} won {sum(result.place == 1 for result in results)} of {counted(len(results), 'game')}.")
    say_failures(results)
    say_standings(standings)
