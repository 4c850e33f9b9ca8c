"""Lets a queue of new streams in ahead of players' actions.

gRPC's server accepts one call in every few passes of the event loop. While many play, each pass is long, and those who
have yet to connect would wait so long that they missed their games. Holding back the actions makes the passes short.
"""

import asyncio

# The queue is taken to be empty when no stream has come in this many looks. Each look takes two passes or more.
_LOOK_S, _EMPTY_LOOKS = 0.001, 6
# Players' clocks run meanwhile. The limit is a count, since earlier actions might use up all of a short time.
_STREAMS_PER_HOLD = 64
_LONGEST_HOLD_S = 2


class NewStreams:
    def __init__(self) -> None:
        self._count = self._seen = 0
        self._holding: asyncio.Task[None] | None = None

    def note_one(self) -> None:
        self._count += 1

    async def let_in(self) -> None:
        """Returns at once if none has come since the last hold. All who wait here go on together."""
        if self._holding is None and self._count != self._seen:
            self._holding = asyncio.create_task(self._hold())
        if self._holding:
            await asyncio.shield(self._holding)

    async def _hold(self) -> None:
        clock, empty_looks = asyncio.get_running_loop().time, 0
        until_s, enough = clock() + _LONGEST_HOLD_S, self._count + _STREAMS_PER_HOLD
        while empty_looks < _EMPTY_LOOKS and self._count < enough and clock() < until_s:
            self._seen = self._count
            await asyncio.sleep(_LOOK_S)
            empty_looks = empty_looks + 1 if self._count == self._seen else 0
        self._holding = None
