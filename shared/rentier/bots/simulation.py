"""Games on the engine alone, with no log."""

import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from functools import cache, partial

from rentier.bots.bot import Bot
from rentier.bots.roster import find_bot, load_roster
from rentier.bots.table import BotTable, Lapse
from rentier.platform.process_pool import ProcessPool
from rentier.rules import engine
from rentier.rules.assembly import new_state
from rentier.rules.chance import RandomChance
from rentier.rules.commands import Roll
from rentier.rules.edition import Edition
from rentier.rules.options import Options
from rentier.rules.state import State

_GAMES_PER_BATCH = 25


@dataclass(frozen=True)
class SimulationPlan:
    """What to play. It names the bots, so that it can be sent to another process."""

    bots: tuple[str, ...]
    registrations: tuple[str, ...]
    edition: Edition
    options: Options
    seed: int


@dataclass
class SimulationTotals:
    wins: list[int]
    landings: list[int]  # by square; the last counts resting in jail
    lapses: list[int]
    first_lapses: dict[int, Lapse] = field(default_factory=dict)
    games: int = 0
    turns: int = 0
    cpu_seconds: float = 0.0

    @classmethod
    def empty(cls, plan: SimulationPlan) -> "SimulationTotals":
        return cls([0] * len(plan.bots), [0] * (len(plan.edition.squares) + 1), [0] * len(plan.bots))

    def add(self, other: "SimulationTotals") -> None:
        for mine, theirs in ((self.wins, other.wins), (self.landings, other.landings), (self.lapses, other.lapses)):
            mine[:] = map(sum, zip(mine, theirs, strict=True))
        self.first_lapses = other.first_lapses | self.first_lapses
        self.games += other.games
        self.turns += other.turns
        self.cpu_seconds += other.cpu_seconds


def simulate(plan: SimulationPlan, games: int, jobs: int = 1) -> Iterator[SimulationTotals]:
    """Yields the running total. Each game's luck follows from the seed and its number, so `jobs` changes no result."""
    kinds = kinds_called(plan.bots, plan.registrations)
    new_state(_names(kinds), plan.edition, plan.options)  # refuses a bad plan before any process starts
    batches = (range(first, min(first + _GAMES_PER_BATCH, games)) for first in range(0, games, _GAMES_PER_BATCH))
    total = SimulationTotals.empty(plan)
    for tally in ProcessPool(partial(_play_batch, plan), jobs, alone_s=0).map(batches):
        total.add(tally)
        yield total


@cache
def kinds_called(bots: tuple[str, ...], registrations: tuple[str, ...]) -> list[type[Bot]]:
    with redirect_stdout(sys.stderr):  # standard output is kept for the results
        roster = load_roster(registrations)
    return [find_bot(roster, name).kind for name in bots]


def _names(kinds: Sequence[type[Bot]]) -> list[str]:
    return [f"seat {seat + 1}" for seat in range(len(kinds))]


def _play_batch(plan: SimulationPlan, numbers: range) -> SimulationTotals:
    tally = SimulationTotals.empty(plan)
    with redirect_stdout(sys.stderr):
        kinds = kinds_called(plan.bots, plan.registrations)
        began = time.process_time()
        for number in numbers:
            _play(new_state(_names(kinds), plan.edition, plan.options), kinds, f"{plan.seed}/{number}", tally)
    tally.cpu_seconds = time.process_time() - began
    return tally


def _play(state: State, kinds: Sequence[type[Bot]], seed: str, tally: SimulationTotals) -> None:
    chance, table = RandomChance(seed), BotTable(state, kinds, seed)
    next_move, enact, landings = table.next_move, engine.enact, tally.landings
    engine.start(state, chance)
    # A throw can move its player later, once a fine is raised, so each is counted when the next is made.
    thrower = None
    while state.outcome is None:
        seat, command = next_move()
        if type(command) is Roll:
            if thrower:
                landings[-1 if thrower.jailed else thrower.at] += 1
            thrower = state.players[seat]
        enact(state, seat, command, chance)
    if thrower:
        landings[-1 if thrower.jailed else thrower.at] += 1
    tally.games += 1
    tally.turns += state.turns
    tally.wins[state.outcome.ranking[0]] += 1
    for lapse in table.lapses:
        tally.lapses[lapse.seat] += 1
        tally.first_lapses.setdefault(lapse.seat, lapse)
