"""Runs a service's writers and projectors on the partitions assigned to this instance, and restarts any that fail."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterator, Set
from functools import partial
from typing import Any

from rentier.errors import RentierError, StorageError, first_cause
from rentier.platform.log import Partition
from rentier.platform.metrics import OWNED_PARTITIONS, RESTARTS
from rentier.platform.retry import Retry
from rentier.platform.runtime.service import Service

_logger = logging.getLogger(__name__)
# An outage ends by itself. Any other failure needs a person, and each try may cost a whole takeover.
_LONGEST_OUTAGE_PAUSE_S, _LONGEST_PAUSE_S = 2, 60
_HEALTHY_AFTER_S = 30


class PartitionRunner:
    """`confirm` raises unless the partition is still assigned here. Nothing claims it before that is known."""

    def __init__(self, name: str, service: Service, confirm: Callable[[int], Awaitable[None]]) -> None:
        self.name = name
        self.has_joined = False
        self._service, self._confirm = service, confirm
        self._jobs: dict[int, list[asyncio.Task[None]]] = {}
        self._ending: set[asyncio.Task[None]] = set()

    @property
    def must_write(self) -> bool:
        return any(writer.writes_to(number) for writer in self._service.writers for number in self._jobs)

    def assign(self, numbers: Set[int]) -> None:
        if numbers != self._jobs.keys():
            _logger.info("Partitions are assigned.", extra={"service": self.name, "partitions": sorted(numbers)})
        for number in self._jobs.keys() - numbers:
            for task in self._jobs.pop(number):
                task.cancel()
                self._ending.add(task)
                task.add_done_callback(self._ending.discard)
        for number in numbers - self._jobs.keys():
            writers = [writer for writer in self._service.writers if writer.writes_to(number)]
            jobs = [partial(self._write, writer.own, number) for writer in writers]
            jobs += [partial(projector.run, number) for projector in self._service.projectors]
            self._jobs[number] = [asyncio.create_task(self._run_with_restarts(job, number)) for job in jobs]
        self.has_joined = True
        OWNED_PARTITIONS.labels(self.name).set(len(numbers))

    async def stop(self) -> None:
        self.assign(set())
        if self._ending:
            await asyncio.wait(self._ending)

    def positions(self) -> Iterator[tuple[Partition, int]]:
        """How far each input has been handled. An input comes once for each assigned partition that reads it."""
        for writer in self._service.writers:
            for number in self._jobs:
                yield from writer.positions.get(number, {}).items()
        for projector in self._service.projectors:
            yield from ((each, offset) for each, offset in projector.positions.items() if each.number in self._jobs)

    async def _write(self, own: Callable[[int], Awaitable[None]], number: int) -> None:
        await self._confirm(number)
        await own(number)

    async def _run_with_restarts(self, job: Callable[[], Coroutine[Any, Any, None]], number: int) -> None:
        clock, retry, said = asyncio.get_running_loop().time, Retry(0.1, _LONGEST_PAUSE_S), ""
        while True:
            began = clock()
            try:
                await job()
            except Exception as failure:
                cause = first_cause(failure)
                if asyncio.current_task() in self._ending:
                    return  # a failure while closing has taken the place of the cancellation
                if clock() - began > _HEALTHY_AFTER_S:
                    retry.reset()
                    said = ""
                RESTARTS.labels(self.name).inc()
                if said != (said := str(cause)):
                    self._report(cause, number)
                if isinstance(cause, StorageError):
                    retry.pause_s = min(retry.pause_s, _LONGEST_OUTAGE_PAUSE_S)
                del cause  # its traceback holds the whole handler
            await retry.pause()

    def _report(self, cause: BaseException, number: int) -> None:
        _logger.log(
            logging.WARNING if isinstance(cause, StorageError) else logging.ERROR,
            "Work on a partition has stopped, and will be tried again: %s",
            cause,
            exc_info=None if isinstance(cause, RentierError) else cause,
            extra={"service": self.name, "partition": number},
        )
