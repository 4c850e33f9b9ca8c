"""Estimates each player's chance of winning, by having bots play on from a position many times."""

import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import redirect_stdout
from dataclasses import dataclass, replace
from functools import partial

from rentier.bots.simulation import kinds_called
from rentier.bots.table import BotTable
from rentier.platform.process_pool import ProcessPool
from rentier.rules import engine
from rentier.rules.chance import RandomChance
from rentier.rules.presets import HOSTED_MAX_ROUNDS
from rentier.rules.state import State

_GAMES_PER_BATCH = 10

Places = Counter[tuple[int, int]]
"""How often each seat came in each place, from 0."""


@dataclass(frozen=True)
class WhatIf:
    """A state holds no order of the cards, so those not yet seen come at random, as the dice do."""

    state: State
    bots: tuple[str, ...]
    registrations: tuple[str, ...]
    seed: int


def play_on(what_if: WhatIf, games: int, jobs: int) -> Iterator[Places]:
    """Yields the running total. `jobs` changes no result."""
    kinds_called(what_if.bots, what_if.registrations)
    batches = (range(first, min(first + _GAMES_PER_BATCH, games)) for first in range(0, games, _GAMES_PER_BATCH))
    total: Places = Counter()
    for places in ProcessPool(partial(_play_batch, what_if), jobs).map(batches):
        total += places
        yield total


def _play_batch(what_if: WhatIf, numbers: range) -> Places:
    kinds, options = kinds_called(what_if.bots, what_if.registrations), what_if.state.options
    last_round = what_if.state.round + HOSTED_MAX_ROUNDS
    options = replace(options, max_rounds=min(options.max_rounds or last_round, last_round))
    places: Places = Counter()
    with redirect_stdout(sys.stderr):
        for number in numbers:
            state, seed = what_if.state.copy(), f"{what_if.seed}/{number}"
            state.options = options
            chance, table = RandomChance(seed), BotTable(state, kinds, seed)
            while state.outcome is None:
                engine.enact(state, *table.next_move(), chance)
            places.update((seat, place) for place, seat in enumerate(state.outcome.ranking))
    return places
