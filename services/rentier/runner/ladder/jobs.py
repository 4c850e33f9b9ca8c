"""Asks a server for jobs, one for each core. Until a ladder exists, it does and loads nothing else."""

import asyncio
import logging
import sys
import time
from collections.abc import Sequence
from typing import TYPE_CHECKING

from rentier.errors import RentierError, StorageError
from rentier.platform.retry import Retry
from rentier.platform.settings import Settings
from rentier.runner.ladder.server_calls import Server
from rentier.runner.start_limiter import usable_cores
from rentier.v1.ladder_pb2 import ListLaddersRequest
from rentier.v1.ladder_service_pb2 import Job, TakeJobRequest

if TYPE_CHECKING:
    from rentier.runner.ladder.runner import Runner

_CHECK_AGAIN_S = 30
_FIRST_PAUSE_S, _LONGEST_PAUSE_S = 1, 60
_NOT_LINUX = "The runner cannot make a sandbox: it needs Linux, which a virtual machine can provide."
_logger = logging.getLogger(__name__)


class JobLoop:
    """The arguments are those of a `Runner`."""

    def __init__(self, server: Server, settings: Settings, registrations: Sequence[str] = ()) -> None:
        self._server, self._settings, self._registrations = server, settings, registrations
        self._runner: Runner | None = None
        self._logged = ""
        self._cores, self._checked = asyncio.Semaphore(settings.runner_cores or usable_cores()), 0.0
        self._after_faults, self._has_faulted = Retry(_FIRST_PAUSE_S, _LONGEST_PAUSE_S), False

    @property
    def problem(self) -> str:
        """Why it cannot work, as a sentence."""
        return _NOT_LINUX if sys.platform != "linux" else self._runner.problem if self._runner else ""

    async def check(self) -> None:
        """Finds out now whether it has a `problem`."""
        if sys.platform == "linux":
            self._checked = time.monotonic()
            await self._made_runner().check()

    async def run(self) -> None:
        """Until it is cancelled. It waits out any outage of the server, and raises if the server refuses it."""
        try:
            async with asyncio.TaskGroup() as group:
                while True:
                    await self._cores.acquire()
                    group.create_task(self._work_on(await self._next_job()))
        finally:
            await self.close()

    async def close(self) -> None:
        if self._runner:
            await self._runner.close()

    async def _next_job(self) -> Job:
        while True:
            if job := await Retry(0.1, 2, when=_will_pass, warn=_say_that_it_waits, quiet_s=2).call(self._ask):
                return job

    async def _ask(self) -> Job | None:
        if self._has_faulted:
            self._has_faulted = False
            await self.check()
            await self._after_faults.pause()
        elif self.problem and time.monotonic() - self._checked > _CHECK_AGAIN_S:
            await self.check()
        if self._runner and self.problem not in ("", self._logged):
            _logger.warning("%s", self.problem)
        self._logged = self.problem
        answer = await (ladders := self._server.ladders).take_job(TakeJobRequest(problem=self.problem))
        if answer.HasField("job"):
            return answer.job
        if not (self._runner or self.problem) and (await ladders.list_ladders(ListLaddersRequest())).ladders:
            await self.check()
        return None

    async def _work_on(self, job: Job) -> None:
        try:
            if await self._made_runner().work_on(job):
                self._after_faults.reset()
            else:
                self._has_faulted = True
        finally:
            self._cores.release()

    def _made_runner(self) -> "Runner":
        from rentier.runner.ladder.runner import Runner

        self._runner = self._runner or Runner(self._server, self._settings, self._registrations)
        return self._runner


def _will_pass(error: RentierError) -> bool:
    return isinstance(error, StorageError) or error.reason == RentierError.reason


def _say_that_it_waits(error: RentierError) -> None:
    _logger.warning("The runner is waiting for the server: %s", error)
