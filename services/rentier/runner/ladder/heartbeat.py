"""Tells the server that a job is still being worked on, and how much time its programs have lost."""

import asyncio
import time
from collections import Counter

from rentier.runner.ladder.server_calls import Server, patiently
from rentier.v1.ladder_pb2 import GetLadderRequest
from rentier.v1.ladder_service_pb2 import Job, KeepJobRequest

_INTERVAL_S = 1
_STALL_S = 2
# Lost time is saved up until it is this much, since giving it back takes records in two logs.
_LEAST_LOST_MS, _LEAST_SHARE_OF_THE_BANK = 250, 0.2


class Heartbeat:
    def __init__(self, server: Server, job: Job) -> None:
        self.lost_ms: Counter[tuple[str, str]] = Counter()  # by game and player
        self.token = ""  # a seat's, with which it sees that the gateway answers too
        self._server, self._job = server, job
        self._answered, self._was_interrupted = time.monotonic(), False

    @property
    def was_interrupted(self) -> bool:
        return self._was_interrupted or time.monotonic() - self._answered > _INTERVAL_S + _STALL_S

    def forget_interruptions(self) -> None:
        """Those before the clocks run harm nobody."""
        self._answered, self._was_interrupted = time.monotonic(), False

    async def until_the_job_is_over(self) -> None:
        ladder = await patiently(self._server.ladders.get_ladder, GetLadderRequest(ladder_id=self._job.ladder_id))
        least_ms = max(_LEAST_LOST_MS, ladder.terms.clock.bank_ms * _LEAST_SHARE_OF_THE_BANK)
        while True:
            await asyncio.sleep(_INTERVAL_S)
            request = KeepJobRequest(match_id=self._job.match_id)
            for (game_id, player_id), span_ms in list(self.lost_ms.items()):
                if span_ms >= least_ms:
                    request.lost.add(
                        game_id=game_id, player_id=player_id, span_ms=self.lost_ms.pop((game_id, player_id))
                    )
            if (await patiently(self._server.ladders.keep_job, request)).over:
                return
            if self.token:
                await patiently(self._server.try_token, self.token)
            self._was_interrupted, self._answered = self.was_interrupted, time.monotonic()
