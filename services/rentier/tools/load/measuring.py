"""Lets the players play, and measures them for a span of time."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from rentier.tools.load.run import LoadRun

_POLL_S = 0.1


@dataclass
class Span:
    """`owed` moves were due in it, and were never sent, for want of a prompt."""

    seconds: float
    moves: int
    bids: int
    games_over: int
    owed: int = 0


@asynccontextmanager
async def playing(run: LoadRun, rate: int | None) -> AsyncIterator[None]:
    """At that many moves a second, or flat out."""
    pacing = asyncio.create_task(run.pace.run(rate)) if rate else None
    if not pacing:
        run.pace.release()
    try:
        yield
    finally:
        run.pace.hold()
        if pacing:
            pacing.cancel()


async def measure(run: LoadRun, seconds: float) -> Span:
    counts = run.counts
    moves, bids, games_over = counts.moves, counts.bids, counts.games_over
    counts.measured_from = time.monotonic()
    until = counts.measured_from + seconds
    while (left_s := until - time.monotonic()) > 0 and not run.enough.is_set():  # noqa: ASYNC110
        await asyncio.sleep(min(left_s, _POLL_S))
    now = counts.measured_until = time.monotonic()
    span = Span(now - counts.measured_from, counts.moves - moves, counts.bids - bids, counts.games_over - games_over)
    for due in run.pace.owed(now):
        counts.note_delay(due, now)  # it has waited this long at least
        span.owed += due >= counts.measured_from
    for game in run.games.values():
        counts.note_pause(game.moved_at, now)
    return span
