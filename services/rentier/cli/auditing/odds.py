"""`rentier odds`: estimates each player's chance by playing on with bots."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from typing import Any

from rentier.bots.odds import Places, WhatIf, play_on
from rentier.bots.roster import HOUSE_BOTS
from rentier.cli.auditing.targets import reading, record_at
from rentier.cli.directing.access import DirectorAccess
from rentier.domain.pairing.ratings import win_interval
from rentier.errors import InputError
from rentier.platform.console import progress_bar, say, say_json, say_table
from rentier.platform.process_pool import every_core
from rentier.records.replay import Replay
from rentier.reports.story.money import cell_of
from rentier.rules import Edition
from rentier.rules.wealth import worth
from rentier.text.words import counted
from rentier.v1.game_pb2 import CONTROL_HOUSE_BOT, Seat

_STAND_IN = "trader"


@dataclass(frozen=True)
class Trial:
    games: int
    bots: str
    registrations: Sequence[str]
    seed: int | None
    jobs: int | None


def run(target: str, at: int | None, options: Trial, access: DirectorAccess) -> None:
    with reading(target, access) as records:
        seq, replay = record_at(at, records, target), Replay(records[0].opening)
        for record in records[: seq + 1]:
            replay.apply(record)
    seed = secrets.randbelow(10**9) if options.seed is None else options.seed
    what_if = WhatIf(replay.state, _bots(options.bots, records[0].opening.seats), tuple(options.registrations), seed)
    seats = range(len(what_if.bots))
    with progress_bar("games") as show:
        for places in play_on(what_if, options.games, options.jobs or every_core()):
            show("Playing on", places.total() // len(seats), options.games)
    players = [_chances(seat, what_if, places, options.games) for seat in seats]
    if access.as_json:
        say_json({"game": records[0].game_id, "seq": seq, "games": options.games, "seed": seed, "players": players})
        return
    say(f"Game {records[0].game_id}, after record {seq}, in round {replay.state.round}:")
    say()
    rows = [_row(player, replay.state.edition) for player in players]
    say_table(["Player", "Played by", "Worth", "Wins", "95% interval", "Mean place"], rows)
    say()
    say(f"From {counted(options.games, 'game')} with fresh dice; --seed {seed} repeats them.")
    say("The interval covers the luck of those games, and not how far the bots play unlike the players.")
    if replay.state.options.minutes and not (replay.state.time_up or replay.state.outcome):
        say("Those games have no clock, so time is never called in them.")


def _bots(given: str, seats: Sequence[Seat]) -> tuple[str, ...]:
    names = tuple(name.strip() for name in given.split(",") if name.strip())
    if not names:
        return tuple(x.bot if x.control == CONTROL_HOUSE_BOT and x.bot in HOUSE_BOTS else _STAND_IN for x in seats)
    if len(names) not in (1, len(seats)):
        raise InputError(f"--bots names one bot for all, or one for each of the {len(seats)} seats, not {len(names)}.")
    return names * (len(seats) // len(names))


def _chances(seat: int, what_if: WhatIf, places: Places, games: int) -> dict[str, Any]:
    state = what_if.state
    chance, is_settled = places[seat, 0] / games, bool(state.outcome or state.players[seat].out)
    low, high = (chance, chance) if is_settled else win_interval(places[seat, 0], games)
    return {
        "name": state.players[seat].name,
        "bot": what_if.bots[seat],
        "worth": worth(state, seat),
        "chance": chance,
        "error": sqrt(chance * (1 - chance) / games),
        "low": low,
        "high": high,
        "places": [places[seat, place] / games for place in range(len(state.players))],
    }


def _row(player: dict[str, Any], edition: Edition) -> list[str | int | float]:
    mean_place = sum(place * share for place, share in enumerate(player["places"], start=1))
    interval = f"{player['low']:.1%} to {player['high']:.1%}" if player["low"] < player["high"] else "certain"
    worth_ = cell_of(edition, player["worth"])
    return [player["name"], player["bot"], worth_, f"{player['chance']:.1%}", interval, mean_place]
