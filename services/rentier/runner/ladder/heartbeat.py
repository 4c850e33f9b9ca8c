"""Tells the server that a job is still being worked on, and how much time its programs have lost."""

import asyncio
import time
from collections import Counter

from rentier.platform.peers import Ladders
from rentier.runner.ladder.server_calls import patiently
from rentier.v1.ladder_service_pb2 import KeepJobRequest

_INTERVAL_S = 1
_STALL_S = 2
# Less than this is saved up, since each gift of time is a record in the game's log.
_LEAST_LOST_MS = 250


class Heartbeat:
    def __init__(self, ladders: Ladders, match_id: str) -> None:
        self.lost_ms: Counter[tuple[str, str]] = Counter()  # by game and player
        self._ladders, self._match_id = ladders, match_id
        self._answered, self._was_interrupted = time.monotonic(), False

    @property
    def was_interrupted(self) -> bool:
        return self._was_interrupted or time.monotonic() - self._answered > _INTERVAL_S + _STALL_S

    def forget_interruptions(self) -> None:
        """Those before the clocks run harm nobody."""
        self._answered, self._was_interrupted = time.monotonic(), False

    async def until_the_job_is_over(self) -> None:
        while True:
            await asyncio.sleep(_INTERVAL_S)
            request = KeepJobRequest(match_id=self._match_id)
            for (game_id, player_id), span_ms in list(self.lost_ms.items()):
                if span_ms >= _LEAST_LOST_MS:
                    request.lost.add(
                        game_id=game_id, player_id=player_id, span_ms=self.lost_ms.pop((game_id, player_id))
                    )
            if (await patiently(self._ladders.keep_job, request)).over:
                return
            self._was_interrupted, self._answered = self.was_interrupted, time.monotonic()
