"""Runs a server process, with its web app and its metrics, until SIGTERM or Ctrl-C."""

import asyncio
import logging
import signal
import socket
from collections.abc import Callable, Coroutine, Mapping, Sequence
from contextlib import AsyncExitStack, suppress

from rentier.bots.roster import Listing
from rentier.files import at_home
from rentier.platform.json_logs import log_as_json
from rentier.platform.metrics import READY
from rentier.platform.settings import Settings
from rentier.server.backup.restart import restarting_after_a_restore
from rentier.server.disk_metrics import measure_disk_of
from rentier.server.event_loop import new_loop
from rentier.server.garbage import keep_collections_short
from rentier.server.health import Health
from rentier.server.monitoring import monitoring
from rentier.server.open_files import allow_many_connections
from rentier.server.process import server_process
from rentier.server.runners import run_with_a_runner

_logger = logging.getLogger(__name__)


def serve_until_signalled(
    settings: Settings,
    names: Sequence[str],
    address: tuple[str, int],
    metrics_address: tuple[str, int] | None,
    web_socket: socket.socket | None,
    roster: Mapping[str, Listing],
    registrations: Sequence[str],
    on_listening: Callable[[str, str], None],
) -> None:
    """`roster` is loaded from `registrations`. `on_listening` is given the gRPC address, and any web app's URL."""

    async def serve() -> None:
        async with AsyncExitStack() as stack:
            health = Health()
            READY.set_function(lambda: health.is_ready)
            if metrics_address:  # first, since the process is alive while it waits for the broker
                stack.enter_context(monitoring(*metrics_address, health))
            process = await stack.enter_async_context(server_process(settings, names, *address, roster, health))
            if not settings.kafka:
                measure_disk_of(at_home(settings.data))
            site = ""
            if web_socket:
                from rentier.server.web_server import web_server

                site = await stack.enter_async_context(
                    web_server(settings, process.services.gateway, web_socket, health)
                )
                _logger.info("Serving the web app.", extra={"address": site})
            on_listening(process.address, site)
            stack.callback(asyncio.create_task(keep_collections_short()).cancel)
            await run_with_a_runner(process, settings, registrations)

    allow_many_connections()
    log_as_json(settings.log_level)
    with restarting_after_a_restore(), asyncio.Runner(loop_factory=new_loop) as runner:
        runner.run(until_signalled(serve()))


async def until_signalled(work: Coroutine[None, None, None]) -> None:
    task, loop = asyncio.create_task(work), asyncio.get_running_loop()
    for number in (signal.SIGTERM, signal.SIGINT):
        # A second cancellation would cut the handover short.
        loop.add_signal_handler(number, lambda: task.cancelling() or task.cancel())
    with suppress(asyncio.CancelledError):
        await task
    _logger.info("Stopped.")
