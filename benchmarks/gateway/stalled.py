"""A long game of two remote players, with and without spectators who never read."""

import asyncio
import time
from collections.abc import AsyncIterator
from statistics import median
from typing import NamedTuple

from benchmarks.figures import Figure
from benchmarks.gateway.players import new_game, play
from benchmarks.gateway.server import Served, call, served

SPECTATORS = 100
_ROUNDS = 300
_RUNS = 3


class _Run(NamedTuple):
    """From the end of the game's first half, by when every spectator's window is full."""

    rounds_per_s: float
    grown_mb: float
    owed_mb: float


async def _run(server: Served, spectators: int) -> _Run:
    marks: dict[int, tuple[float, float]] = {}

    def mark(round_: int) -> None:
        if round_ in (_ROUNDS // 2, _ROUNDS):
            marks.setdefault(round_, (time.perf_counter(), server.memory_mb))

    async with server.connect() as own, server.connect() as stalled:
        ann, bob = await server.local.token_for("ann"), await server.local.token_for("bob")
        game_id = await new_game(own, ann, _ROUNDS)
        streams = [call(stalled, await server.spectator(), "watch_game", game_id=game_id) for _ in range(spectators)]
        await asyncio.gather(play(own, ann, game_id, mark), play(own, bob, game_id))
        # One of them reads at last, which shows that it was still served, and what it was owed.
        owed = sum([frame.ByteSize() async for frame in streams[0]]) if streams else 0
    (began, before_mb), (ended, after_mb) = marks[_ROUNDS // 2], marks[_ROUNDS]
    return _Run((_ROUNDS - _ROUNDS // 2) / (ended - began), after_mb - before_mb, owed * spectators / 1e6)


async def stalled() -> AsyncIterator[Figure]:
    async with served() as server:
        await _run(server, 0)  # fills the server's caches
        pairs = [(await _run(server, 0), await _run(server, SPECTATORS)) for _ in range(_RUNS)]
    title = f"{SPECTATORS} spectators who never read"
    yield Figure("two remote players: rounds a second", median(alone.rounds_per_s for alone, _ in pairs))
    yield Figure(
        f"{title}: the game's speed, times that", median(b.rounds_per_s / a.rounds_per_s for a, b in pairs), least=0.9
    )
    yield Figure(f"{title}: MB that they were owed", median(watched.owed_mb for _, watched in pairs))
    yield Figure(f"{title}: MB of growth, at worst", max(watched.grown_mb for _, watched in pairs), most=5)
