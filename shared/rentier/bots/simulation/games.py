"""Plays a simulation's games, in batches. Each game follows from the seed and its number, so `jobs` changes none."""

import sys
import time
from collections.abc import Iterator
from contextlib import redirect_stdout
from functools import partial

from rentier.bots.playout import Move, play_out
from rentier.bots.simulation.failures import failures_in
from rentier.bots.simulation.plan import SimulationPlan
from rentier.bots.simulation.recording import Recording
from rentier.bots.simulation.results import Batch, PlayedGame
from rentier.bots.simulation.totals import SimulationTotals
from rentier.bots.table import BotTable
from rentier.platform.process_pool import ProcessPool
from rentier.records.dice import VerifiableChance, derive
from rentier.v1.game_pb2 import Seat

_GAMES_PER_BATCH = 25
_WITHOUT_A_NONCE = Seat()


def simulate(plan: SimulationPlan, games: int, jobs: int = 1) -> Iterator[SimulationTotals]:
    """Yields the running total."""
    totals = SimulationTotals.empty(plan)
    for batch in play_batches(plan, range(1, games + 1), jobs):
        totals.add(batch)
        yield totals


def play_batches(
    plan: SimulationPlan, numbers: range, jobs: int, recording: Recording | None = None
) -> Iterator[Batch]:
    plan.check()  # before any process starts
    pieces = (numbers[first : first + _GAMES_PER_BATCH] for first in range(0, len(numbers), _GAMES_PER_BATCH))
    return ProcessPool(partial(play_batch, plan, recording), jobs, alone_s=0).map(pieces)


def play_batch(plan: SimulationPlan, recording: Recording | None, numbers: range) -> Batch:
    plan.check()  # loads the bots, which is not to be timed
    landings, began = [0] * (len(plan.edition.squares) + 1), time.process_time()
    with redirect_stdout(sys.stderr):  # bots may print
        games = [_play(plan, recording, number, landings) for number in numbers]
    return Batch(games, landings, time.process_time() - began)


def _play(plan: SimulationPlan, recording: Recording | None, number: int, landings: list[int]) -> PlayedGame:
    state, seating, secret = plan.new_state(), plan.seating(number), plan.dice_secret(number)
    bots = [plan.listings[index] for index in seating]
    # These are a host's dice. Each seat has its own throws, whatever the bots choose, and an audit can check them.
    chance = VerifiableChance(secret, [_WITHOUT_A_NONCE] * len(bots))
    table = BotTable(state, [bot.kind for bot in bots], derive(secret, "bots").hex())
    moves: list[Move] = []
    end = play_out(state, table, chance, landings, moves if recording else None)
    names, lapses = [bot.name for bot in bots], table.lapses
    game = PlayedGame(
        number=number,
        seating=seating,
        names=names,
        ranking=end.ranking,
        worth=end.worth,
        ending=end.reason,
        rounds=state.round,
        turns=state.turns,
        lapses=[sum(lapse.seat == seat for lapse in lapses) for seat in range(len(bots))],
        first_lapses={lapse.seat: lapse.detail for lapse in reversed(lapses)},
        failures=failures_in(number, lapses, names),
    )
    if recording and recording.selection.has(game):
        game.log = recording.log_of(plan, game, moves, lapses)
    return game
