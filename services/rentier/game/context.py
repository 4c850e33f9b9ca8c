"""What the game handlers of one process share: a lock for long work, and the warnings already logged."""

import asyncio
import logging
from collections.abc import Iterator

from rentier.platform.clock import steady_clock

_TURN_MS = 20
_logger = logging.getLogger(__name__)


class GameContext:
    def __init__(self) -> None:
        self.has_outside_players = False  # or has had, since the process began
        self._turn = asyncio.Lock()
        self._said: set[str] = set()

    async def in_turn(self, steps: Iterator[None]) -> None:
        """Does long work a little at a time, and for one partition at a time, so that heartbeats go on."""
        async with self._turn:
            began_ms = steady_clock()
            for _ in steps:
                if steady_clock() - began_ms >= _TURN_MS:
                    await asyncio.sleep(0.001)
                    began_ms = steady_clock()
            await asyncio.sleep(0)

    def warn_once(self, sentence: str, game_id: str) -> None:
        if sentence not in self._said:
            self._said.add(sentence)
            _logger.warning("%s", sentence, extra={"game": game_id})
