"""The span of a run that counts."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from rentier.tools.load.run import LoadRun


@dataclass
class Span:
    """`owed` moves were due in it, and were never sent, for want of a prompt."""

    seconds: float
    moves: int
    bids: int
    games_over: int
    owed: int = 0


@asynccontextmanager
async def playing(room: LoadRun, rate: int | None) -> AsyncIterator[None]:
    """At that many moves a second, or flat out."""
    pacing = asyncio.create_task(room.pace.run(rate)) if rate else None
    if not pacing:
        room.pace.release()
    try:
        yield
    finally:
        room.pace.hold()
        if pacing:
            pacing.cancel()


async def measure(room: LoadRun, seconds: float) -> Span:
    tally = room.tally
    moves, bids, games_over = tally.moves, tally.bids, tally.games_over
    tally.measured_from = time.monotonic()
    await asyncio.sleep(seconds)
    now = tally.measured_until = time.monotonic()
    span = Span(now - tally.measured_from, tally.moves - moves, tally.bids - bids, tally.games_over - games_over)
    for due in room.pace.owed(now):
        tally.note_delay(due, now)  # it has waited this long at least
        span.owed += due >= tally.measured_from
    return span
