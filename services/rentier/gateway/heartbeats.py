"""Sends heartbeats to this gateway's share of the partitions. Their clocks run only while some gateway does."""

import asyncio
import logging
from collections.abc import Collection

from rentier.errors import RentierError
from rentier.platform.peers import Games
from rentier.platform.retry import Retry
from rentier.v1.game_service_pb2 import SendHeartbeatRequest

# So that one gateway's failure is no outage.
_GATEWAYS_FOR_A_PARTITION = 2
_logger = logging.getLogger(__name__)


class Heartbeats:
    def __init__(self, games: Games, partition_count: int) -> None:
        self._games, self._partition_count = games, partition_count
        self._tasks: dict[int, asyncio.Task[None]] = {}

    def take_share(self, me: str, gateways: Collection[str], group: asyncio.TaskGroup) -> None:
        """Every gateway works this out from the same list, and so each partition is in some share."""
        ranked = sorted({me, *gateways})
        place = ranked.index(me)
        share = [n for n in range(self._partition_count) if (n - place) % len(ranked) < _GATEWAYS_FOR_A_PARTITION]
        former, self._tasks = self._tasks, {}
        for number in share:
            self._tasks[number] = former.pop(number) if number in former else group.create_task(self._send(number))
        for task in former.values():
            task.cancel()

    async def _send(self, number: int) -> None:
        request, retry = SendHeartbeatRequest(partition=number), Retry(0.02, 0.5)
        while True:
            try:
                await self._games.send_heartbeat(request)
            except Exception as failure:  # in one process, a fault in any game's clock comes out here
                if not isinstance(failure, RentierError):
                    _logger.exception("A heartbeat has failed.", extra={"partition": number})
                await retry.pause()
            else:
                retry.reset()
