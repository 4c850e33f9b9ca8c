"""Gives a runner of ladders its services: those of this process, or of a server elsewhere."""

import asyncio
import logging
from collections.abc import Sequence

from rentier.errors import InputError
from rentier.platform.rpc.public import Gateway
from rentier.platform.settings import Settings
from rentier.runner.ladder.jobs import JobLoop
from rentier.runner.ladder.server_calls import Server
from rentier.server.process import ServerProcess
from rentier.server.service_registry import GATEWAY, ServiceSet

_logger = logging.getLogger(__name__)


async def checked_runner(services: ServiceSet, gateway: Gateway, settings: Settings) -> JobLoop:
    """For a command that has no purpose without one. Raises `InputError` if this machine cannot play programs."""
    jobs = JobLoop(_server_of(services, gateway), settings)
    await jobs.check()
    if jobs.problem:
        await jobs.close()
        raise InputError(jobs.problem)
    return jobs


async def run_with_a_runner(process: ServerProcess, settings: Settings, registrations: Sequence[str]) -> None:
    """Runs the process's services. On a data folder a runner works beside them, unless it is turned off."""
    if settings.kafka or settings.runner_cores == 0 or not {GATEWAY, "ladder"} <= process.services.by_name.keys():
        await process.node.run()
        return
    jobs = JobLoop(_server_of(process.services, process.services.gateway), settings, registrations)
    running = asyncio.create_task(_run_when_ready(jobs, process))
    try:
        await process.node.run()
    finally:
        running.cancel()
        await asyncio.wait([running])


async def _run_when_ready(jobs: JobLoop, process: ServerProcess) -> None:
    await process.node.has_been_ready.wait()
    try:
        await jobs.run()
    except Exception:
        _logger.exception("The runner has stopped, so this process plays no more matches of ladders.")


def _server_of(services: ServiceSet, gateway: Gateway) -> Server:
    return Server(services.ladder, services.tournament, services.game, gateway)
