"""Plays two versions of a bot against the same field, in pairs of games that have the same dice and seats."""

from collections.abc import Iterator
from functools import partial

from rentier.bots.simulation.games import play_batch
from rentier.bots.simulation.plan import SimulationPlan
from rentier.bots.simulation.results import Batch, PlayedGame
from rentier.bots.simulation.sequential_test import SequentialTest
from rentier.bots.simulation.totals import SimulationTotals
from rentier.platform.process_pool import ProcessPool

_PAIRS_PER_BATCH = 10


class Comparison:
    """The two plans differ only in their first bot. Pair n is game n of each."""

    def __init__(self, new: SimulationPlan, old: SimulationPlan, test: SequentialTest) -> None:
        new.check()
        old.check()
        self.new, self.old, self.test = SimulationTotals.empty(new), SimulationTotals.empty(old), test
        self.cpu_seconds = 0.0

    def play(self, most_pairs: int, jobs: int) -> Iterator[None]:
        """Yields after each batch. It stops at the very pair that decides, so `jobs` changes no result."""
        numbers = range(1, most_pairs + 1)
        pieces = (numbers[first : first + _PAIRS_PER_BATCH] for first in range(0, most_pairs, _PAIRS_PER_BATCH))
        with ProcessPool(partial(_play_both, self.new.plan, self.old.plan), jobs, alone_s=0) as pool:
            for new, old in pool.map(pieces):
                self.cpu_seconds += new.cpu_seconds + old.cpu_seconds
                for of_new, of_old in zip(new.games, old.games, strict=True):
                    self.new.add_game(of_new)
                    self.old.add_game(of_old)
                    self.test.add(_first_bot_won(of_new), _first_bot_won(of_old))
                    if self.test.verdict != "undecided":
                        return
                yield


def _play_both(new: SimulationPlan, old: SimulationPlan, numbers: range) -> tuple[Batch, Batch]:
    return play_batch(new, None, numbers), play_batch(old, None, numbers)


def _first_bot_won(game: PlayedGame) -> bool:
    return game.seating[game.ranking[0]] == 0
