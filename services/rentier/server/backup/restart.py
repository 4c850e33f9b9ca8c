"""Restarts a server process when a backup has been restored into its cluster, and lets a command wait for that."""

import asyncio
import logging
import os
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress

from rentier.errors import RentierError
from rentier.platform.log.restore import WATCH_S, LogRestoredError
from rentier.platform.settings import Settings
from rentier.server.backup.location import identity_at
from rentier.server.cluster import Cluster
from rentier.v1.operator_service_pb2 import GetStatusRequest

_RESTART_S = 60
_logger = logging.getLogger(__name__)


@contextmanager
def restarting_after_a_restore() -> Iterator[None]:
    """The process keeps its id, so it needs no supervisor. It reads the keys and the secret again."""
    try:
        yield
    except* LogRestoredError:
        _logger.info("A backup has been restored. Restarting.")
        os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:]])


async def unowned_partitions(server: str, settings: Settings) -> dict[str, int]:
    """For each service that is running, how many partitions none of its instances owns."""
    async with Cluster(server, settings).reading() as services:
        status = await services.operator.get_status(GetStatusRequest())
    unowned = dict.fromkeys((copy.service for copy in status.copies), status.partition_count)
    for copy in status.copies:
        unowned[copy.service] -= len(copy.partitions)
    return unowned


async def has_restarted(server: str, settings: Settings, identity: str, names: Collection[str]) -> bool:
    """Waits for a minute at most until these services serve the log with this identity."""
    with suppress(TimeoutError):
        async with asyncio.timeout(_RESTART_S):
            await asyncio.sleep(2 * WATCH_S)  # until then, some may not even have stopped
            while True:
                with suppress(RentierError):
                    if await identity_at(server, settings) == identity:
                        unowned = await unowned_partitions(server, settings)
                        if all(unowned.get(name) == 0 for name in names):
                            return True
                await asyncio.sleep(WATCH_S / 2)
    return False
