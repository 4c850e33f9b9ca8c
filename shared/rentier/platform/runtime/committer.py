"""Makes records durable: the loop that commits what a partition's handler has added, and takes checkpoints.

A move is durable when `appender.append` returns in `Committer.run`. That wakes whoever waits in
`PartitionLease.durable`, and only then is the move acknowledged.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from rentier.errors import UnavailableError
from rentier.platform.log import Appender, FencedError, Log, scan
from rentier.platform.metrics import COMMIT_SECONDS
from rentier.platform.runtime.lease import PartitionLease
from rentier.platform.runtime.progress import Progress

# A checkpoint is taken after this many entries, or after a hundredth of them once the partition falls quiet.
CHECKPOINT_ENTRIES = 10_000
QUIET_S = 1.0
_OWNERSHIP_CHECK_QUIETS = 3


class Committer:
    def __init__(self, log: Log, appender: Appender, lease: PartitionLease, progress: Progress) -> None:
        self._log, self._appender, self._lease, self._progress = log, appender, lease, progress
        self._clock = asyncio.get_running_loop().time
        self._confirmed_at = self._clock()

    async def run(self, work: Callable[[], bool]) -> None:
        lease, progress = self._lease, self._progress
        lease.wake()
        while True:
            quiet = not await lease.until_due(QUIET_S)
            more, entries, checks_asked, began = work(), lease.take(), lease.checks_asked, self._clock()
            due = progress.offsets_since_checkpoint >= CHECKPOINT_ENTRIES / (100 if quiet else 1)
            inputs = progress.inputs_checkpoint() if due else b""
            if entries:
                lease.note_stored(entries, await self._appender.append(entries, progress.bookmark()))
                lease.note_ownership_confirmed(checks_asked)
                self._confirmed_at = self._clock()
                COMMIT_SECONDS.labels(lease.partition.topic).observe(self._confirmed_at - began)
            elif lease.has_pending_checks or began - self._confirmed_at > QUIET_S * _OWNERSHIP_CHECK_QUIETS:
                await self._look_for_another_owner(checks_asked)
            if due:
                await self._appender.save_checkpoint(inputs + progress.own_checkpoint())
            if more or progress.offsets_since_checkpoint >= CHECKPOINT_ENTRIES:
                lease.wake()
            elif entries:
                await asyncio.sleep(began + self._log.commit_gap_s - self._clock())

    async def _look_for_another_owner(self, checks_asked: int) -> None:
        """Fencing shows only when a write fails, and a handler that has been replaced might never write again."""
        partition = self._lease.partition
        with suppress(UnavailableError):
            async for batch in scan(self._log, partition, self._progress.written, await self._log.end(partition)):
                if batch.entries:
                    raise FencedError(f"Another process has written to {partition}.")
                self._progress.written = batch.stop
            self._lease.note_ownership_confirmed(checks_asked)
        self._confirmed_at = self._clock()
