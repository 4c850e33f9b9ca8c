"""The copies that a searching bot makes."""

import copy
import time
import timeit
from collections.abc import Callable, Iterator

from benchmarks.figures import Figure
from rentier.bots import Buyer, next_move, view_of
from rentier.rules import Game, preset

_ROUNDS, _COPIES = 100, 2000


def microseconds() -> Iterator[Figure]:
    game, bots = Game(["ann", "bob", "cy", "dee"], preset("arena"), seed=1), [Buyer() for _ in range(4)]
    while game.outcome is None and game.round < _ROUNDS:
        game.play(*next_move(bots, game))
    yield Figure("copies: events in the game's history", len(game.history))
    ways: dict[str, Callable[[], Game]] = {
        "deepcopy": lambda: copy.deepcopy(game),
        "Game.copy": lambda: game.copy(seed=1),
        "View.sample_game": view_of(game, 0).sample_game,
    }
    for name, make in ways.items():
        cpu_s = timeit.timeit(make, timer=time.process_time, number=_COPIES)
        yield Figure(f"copies: microseconds for {name}", 1e6 * cpu_s / _COPIES)
