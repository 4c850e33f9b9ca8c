"""Counts the calls between processes, and the entries that they carry, in simulated clusters of several sizes.

Each copy is a gateway, a game service and a partition. It brings two games of four players, and the players of a game
are on four different gateways. The figures are for one copy, so they stay level if the traffic grows in step.
"""

import argparse
import asyncio
from collections import Counter
from typing import NamedTuple

from tests.simulator.copies import run_on

_GAMES_FOR_A_COPY, _SEATS = 2, 4
_START_S = 1


class Counts(NamedTuple):
    """For one copy, by the name of the RPC."""

    calls: Counter
    entries: Counter


def count(copies, play_s=10, idle_s=100):
    """Gives the counts of each phase: the total for the start, and the others for each second."""

    async def story(cluster):
        async def measure(wait_s, divisor, begin=None):
            cluster.calls.clear()
            cluster.entries.clear()
            await asyncio.gather(asyncio.sleep(wait_s), *(begin() if begin else ()))
            totals = cluster.calls, cluster.entries
            return Counts(*(Counter({name: n / copies / divisor for name, n in each.items()}) for each in totals))

        async def new_table(number):
            players = [await cluster.new_player(number * _SEATS + seat) for seat in range(_SEATS)]
            game = await cluster.new_game(_SEATS)
            await cluster.seat(game, players[1:])
            return game, players

        def start():
            for player in everybody:
                player.connect()
            return [cluster.seat(game, players[:1]) for game, players in tables]

        tables = await asyncio.gather(*map(new_table, range(copies * _GAMES_FOR_A_COPY)))
        everybody = [player for _, players in tables for player in players]
        phases = {"start": await measure(_START_S, 1, start)}
        assert all(any(player.prompts for player in players) for _, players in tables), "A game has not begun."
        for player in everybody:
            player.play()
        phases["play"] = await measure(play_s, play_s)
        assert sum(player.moves for player in everybody) > 2 * play_s * len(tables), "The games have stalled."
        for player in everybody:
            player.is_playing = False
        await asyncio.sleep(1)
        phases["idle"] = await measure(idle_s, idle_s)
        return phases

    return run_on(copies, story)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.simulator.counts", description=__doc__)
    parser.add_argument("--copies", type=int, nargs="+", default=[4, 16, 64])
    parser.add_argument("--idle", type=int, default=100, metavar="SECONDS", help="how long nobody moves")
    parser.add_argument("--each", action="store_true", help="also list each RPC")
    arguments = parser.parse_args()
    results = [count(copies, idle_s=arguments.idle) for copies in arguments.copies]
    titles = {"start": "Connecting and starting, in all", "play": "Playing, a second", "idle": "Idle, a second"}
    print(f"{'Calls / entries for each copy':<34}" + "".join(f"{f'{n} copies':>18}" for n in arguments.copies))
    for phase, title in titles.items():
        counts = [result[phase] for result in results]
        print(_row(title, [(each.calls.total(), each.entries.total()) for each in counts]))
        for name in sorted({name for each in counts for name in each.calls}) if arguments.each else ():
            print(_row(f"  {name}", [(each.calls[name], each.entries[name]) for each in counts]))


def _row(title, cells):
    return f"{title:<34}" + "".join(f"{f'{calls:.1f} / {entries:.1f}':>18}" for calls, entries in cells)


if __name__ == "__main__":
    main()
