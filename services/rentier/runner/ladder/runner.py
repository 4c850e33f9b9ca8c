"""Works on jobs, and tells the faults of this machine from the failures of programs."""

import asyncio
import logging
import os
import shutil
from collections.abc import Sequence
from contextlib import AsyncExitStack
from pathlib import Path

from rentier.domain.submissions.contents import MOST_UNPACKED_BYTES
from rentier.errors import RentierError, first_cause
from rentier.platform.settings import Settings
from rentier.runner.ladder.build_cache import BuildCache
from rentier.runner.ladder.heartbeat import Heartbeat
from rentier.runner.ladder.match import Match, Resources
from rentier.runner.ladder.private_folder import private_folder
from rentier.runner.ladder.program_port import ProgramPort
from rentier.runner.ladder.run import RunnerFault
from rentier.runner.ladder.sandboxes import Sandboxes
from rentier.runner.ladder.server_calls import Server, patiently
from rentier.runner.sandbox.check import obstacle
from rentier.v1.ladder_service_pb2 import FinishJobRequest, Job

_logger = logging.getLogger(__name__)


class Runner:
    """`registrations` are the host's own bots, whose files they must not see."""

    def __init__(self, server: Server, settings: Settings, registrations: Sequence[str]) -> None:
        self.problem = ""  # why it cannot work, as a sentence
        self._server, self._settings, self._registrations = server, settings, registrations
        self._stack, self._checking = AsyncExitStack(), asyncio.Lock()
        self._prepared: Resources | None = None

    async def close(self) -> None:
        await self._stack.aclose()

    async def check(self) -> None:
        """Gets ready to play, or sets `problem`."""
        async with self._checking:
            try:
                if cause := await asyncio.to_thread(obstacle):
                    self.problem = f"The runner cannot make a sandbox: {cause}."
                else:
                    self._prepared = self._prepared or await self._prepare()
                    self.problem = _fault_of(self._prepared.folder)
            except OSError as error:
                self.problem = f"The runner cannot get ready: {error.strerror}."

    async def _prepare(self) -> Resources:
        await self._stack.aclose()
        folder, port = self._stack.enter_context(private_folder()), ProgramPort(self._server.gateway)
        await port.start()
        self._stack.push_async_callback(port.stop)
        sandboxes = await asyncio.to_thread(Sandboxes, self._settings, self._registrations, port.address, folder)
        return Resources(folder, port, sandboxes, BuildCache(folder))

    async def work_on(self, job: Job) -> bool:
        """Returns false after a fault of its own."""
        beat = Heartbeat(self._server, job)
        try:
            async with asyncio.TaskGroup() as group:
                beating, playing = (
                    group.create_task(beat.until_the_job_is_over()),
                    group.create_task(self._play(job, beat)),
                )
                await asyncio.wait([beating, playing], return_when=asyncio.FIRST_COMPLETED)
                beating.cancel()
                playing.cancel()
        except* RentierError as errors:
            _logger.warning("A match is given up: %s", first_cause(errors), extra={"match": job.match_id})
        return playing.cancelled() or bool(playing.exception()) or playing.result()

    async def _play(self, job: Job, beat: Heartbeat) -> bool:
        if not self._prepared:
            await self.check()
        report = FinishJobRequest(match_id=job.match_id, fault="it was not ready")
        if (resources := self._prepared) and not self.problem:
            match = Match(job, self._server, resources, beat)
            report = match.report
            try:
                await match.play()
            except Exception as error:  # whatever it is, the server that this may run in goes on
                report.fault = _fault_in(first_cause(error), job)
                await resources.cache.trim(0)
                self._prepared = self._prepared if resources.folder.exists() else None
        report.interrupted = beat.was_interrupted
        await patiently(self._server.ladders.finish_job, report)
        return not report.fault


def _fault_of(folder: Path) -> str:
    if os.statvfs(folder).f_flag & os.ST_NOEXEC:
        return "The runner's temporary folder does not let programs run; name another with TMPDIR."
    if shutil.disk_usage(folder).free < MOST_UNPACKED_BYTES:
        return "The disk that holds the runner's temporary folder is full."
    return ""


def _fault_in(error: BaseException, job: Job) -> str:
    """A clause that follows "its runner failed:" in the public log, so it has no path."""
    _logger.warning("A match cannot be played: %s", error, exc_info=error, extra={"match": job.match_id})
    if isinstance(error, RunnerFault):
        return str(error)
    if isinstance(error, OSError):
        return error.strerror or "see its log"
    return "it could not use the server or the gateway" if isinstance(error, RentierError) else "see its log"
