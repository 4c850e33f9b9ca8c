"""What a live game holds in the server: the growth between two numbers of games that stand still in mid-play."""

import asyncio
from functools import partial

from benchmarks.figures import Figure
from benchmarks.remote.cost import PATIENCE_S
from benchmarks.remote.servers import Embedded, Served
from rentier.tools.load.pace import Answer, Pace
from rentier.tools.load.plan import Shape
from rentier.tools.load.player_pool import connected_players
from rentier.tools.load.run import LoadRun
from rentier.v1.play_pb2 import Prompt

# They are added this many at a time, so that playing needs no more room at the last step than at the first.
_STEP, _MOST = 100, 400
_CONNECTIONS = 20
_SETTLING_S = 3


class _UntilRound(Pace):
    def __init__(self, last: int) -> None:
        super().__init__()
        self.standing: set[str] = set()
        self._last = last
        self.release()

    def offer(self, answer: Answer, prompt: Prompt) -> None:
        if prompt.position.round > self._last:
            self.standing.add(prompt.game_id)
        else:
            super().offer(answer, prompt)


def of_live_games(host: Embedded, rounds: int) -> list[Figure]:
    """The last figure is the kB for a game."""
    sizes = host.measure(partial(_sizes, rounds))
    name = f"lone games after {rounds} rounds"
    return [
        Figure(f"{name}: the server with {_MOST}, MB", sizes[-1] / 1e6),
        Figure(f"{name}: kB for each, from {_STEP} to {_MOST}", (sizes[-1] - sizes[0]) / (_MOST - _STEP) / 1e3),
    ]


async def _sizes(rounds: int, served: Served) -> list[int]:
    pace, sizes = _UntilRound(rounds), []
    async with connected_players(served.target, _CONNECTIONS, LoadRun(pace), PATIENCE_S) as pool:
        for games in range(_STEP, _MOST + 1, _STEP):
            await pool.seat(Shape(games, 4, _CONNECTIONS, 2 * rounds, staggered=False))
            if not await pool.until(lambda: len(pace.standing) == pool.tables):
                raise SystemExit("The server has stalled.")
            await asyncio.sleep(_SETTLING_S)
            sizes.append(sum(process.memory_info().rss for process in served.processes))
    return sizes
