"""Plays Empire, Here & Now, Anti-Monopoly and City: whether games end and audit, how long they take, and who wins."""

import sys
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from hashlib import sha256
from statistics import median
from typing import NamedTuple

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from benchmarks.figures import Figure, report
from rentier.audit.game import audit_entries
from rentier.bots.roster import HOUSE_BOTS
from rentier.bots.table import BotTable
from rentier.game.live_game import GameSetup, LiveGame
from rentier.platform.process_pool import ProcessPool
from rentier.records.codec import FORMAT_VERSION, edition_message, options_message
from rentier.records.dice import commitment_to
from rentier.records.keys import HostKey
from rentier.rules import RandomChance, engine, load_edition, preset
from rentier.rules.assembly import new_state, rules_version
from rentier.v1.auction_pb2 import AuctionResult
from rentier.v1.game_pb2 import CONTROL_HOUSE_BOT, GameOpening, Seat

_EDITIONS = ("empire", "passport", "rivals", "city")
_GAMES_IN_A_BATCH = 20
_LEAST_SHARE_OF_TRADER = 75


class _Played(NamedTuple):
    rounds: int
    winner: int  # the seat, where seat 0 starts
    side: str | None
    is_capped: bool


def _is_sound(name: str, seats: int, seed: int) -> bool:
    """Hosts a game of `random` bots, which checks the invariants after every move, and audits its log."""
    edition, secret = load_edition(name), sha256(f"{name}/{seats}/{seed}".encode()).digest()
    options, key = preset("arena", edition), HostKey(Ed25519PrivateKey.from_private_bytes(secret))
    opening = GameOpening(
        format_version=FORMAT_VERSION,
        rules_version=rules_version(edition, options),
        rules="arena",
        edition=edition_message(edition),
        options=options_message(options),
        seats=[Seat(player_id=f"p{n}", name=f"random {n}", control=CONTROL_HOUSE_BOT) for n in range(seats)],
        host_key=key.public,
        dice_commitment=commitment_to(secret),
    )
    entries: list[bytes] = []
    game = LiveGame(
        GameSetup("g", opening, secret, key, [HOUSE_BOTS["random"]] * seats), lambda _, x: entries.append(x)
    )
    game.start(0)
    while not game.over:
        if bids := game.play(1, 0, lambda: True)[1]:
            game.settle(bids.number, AuctionResult(taken=bids.submissions), 0)
    if fault := game.halt_reason or audit_entries(entries, "g").reason:
        print(f"{name}, {seats} seats, seed {seed}: {fault}", flush=True)
    return not fault


def _unsound(name: str, seats: int, seeds: range) -> int:
    return sum(not _is_sound(name, seats, seed) for seed in seeds)


def _play(name: str, bots: Sequence[str], seeds: range) -> list[_Played]:
    edition, played = load_edition(name), []
    for seed in seeds:
        state, chance = (
            new_state([f"p{n}" for n in range(len(bots))], edition, preset("arena", edition)),
            RandomChance(seed),
        )
        table = BotTable(state, [HOUSE_BOTS[bot] for bot in bots], str(seed))
        engine.start(state, chance, 0)
        while state.outcome is None:
            engine.enact(state, *table.next_move(), chance)
        winner = state.outcome.ranking[0]
        played.append(_Played(state.round, winner, state.players[winner].side, state.outcome.reason == "max_rounds"))
    return played


def _batches(games: int) -> list[range]:
    return [range(first, min(first + _GAMES_IN_A_BATCH, games)) for first in range(0, games, _GAMES_IN_A_BATCH)]


def _soundness(name: str, games: int, jobs: int) -> Iterator[Figure]:
    edition = load_edition(name)
    for seats in range(edition.min_players, edition.max_players + 1):
        faults = sum(ProcessPool(partial(_unsound, name, seats), jobs).map(_batches(games)))
        yield Figure(f"{name}: of {games:,} games of {seats}, halted or failed the audit", faults, most=0)


def _balance(name: str, games: int, jobs: int) -> Iterator[Figure]:
    def play(bots: Sequence[str], count: int) -> list[_Played]:
        return [game for batch in ProcessPool(partial(_play, name, bots), jobs).map(_batches(count)) for game in batch]

    played = play(["trader"] * 4, games)
    yield Figure(f"{name}: median rounds of four traders", median(game.rounds for game in played))
    yield Figure(f"{name}: % stopped after 200 rounds", 100 * sum(game.is_capped for game in played) / games)
    for seat, wins in sorted(Counter(game.winner for game in played).items()):
        yield Figure(f"{name}: % won by seat {seat + 1}", 100 * wins / games)
    for side, wins in sorted(Counter(game.side for game in played if game.side).items()):
        yield Figure(f"{name}: % won by a {side}", 100 * wins / games)
    each = max(1, games // 16)
    tables = [["trader" if n == seat else "random" for n in range(4)] for seat in range(4)]
    wins = sum(game.winner == seat for seat, bots in enumerate(tables) for game in play(bots, each))
    yield Figure(
        f"{name}: % of {4 * each} won by a trader against three randoms", 25 * wins / each, least=_LEAST_SHARE_OF_TRADER
    )


def _main() -> int:
    parser = ArgumentParser(prog="python -m benchmarks.editions")
    parser.add_argument("editions", nargs="*", default=_EDITIONS)
    parser.add_argument("--games", type=int, default=2000, help="for each edition, and each size of table")
    parser.add_argument("--only", choices=("soundness", "balance"))
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    parts = [part for key, part in (("balance", _balance), ("soundness", _soundness)) if options.only in (None, key)]
    return report(
        each for part in parts for name in options.editions for each in part(name, options.games, options.jobs)
    )


if __name__ == "__main__":
    sys.exit(_main())
