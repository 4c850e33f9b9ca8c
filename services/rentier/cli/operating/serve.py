"""`rentier serve`."""

import asyncio
import gc
import logging
import signal
import socket
import sys
from collections.abc import Coroutine, Mapping, Sequence
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from typing import Any

from prometheus_client import start_http_server

from rentier.bots.roster import Listing, load_roster
from rentier.errors import InputError
from rentier.platform.console import say
from rentier.platform.json_logs import log_as_json
from rentier.platform.rpc.addresses import split_address
from rentier.platform.settings import Settings, load_settings
from rentier.server.data_folder import DataFolder
from rentier.server.open_files import allow_many_connections
from rentier.server.process import server_process
from rentier.server.service_names import GATEWAY, SERVICES, USUAL_WEB, WEB

_OBJECTS_BETWEEN_COLLECTIONS = 3000
_logger = logging.getLogger(__name__)


def run(
    names: Sequence[str],
    listen: str,
    web: str | None,
    metrics: str | None,
    registrations: Sequence[str],
    data: Path | None,
) -> None:
    for name in names:
        if name not in (*SERVICES, WEB):
            raise InputError(f"There is no service {name!r}; choose from {', '.join(SERVICES)} and {WEB}.")
    has_pages = web != "off" and (bool(web) or WEB in names or not names)
    names = sorted({GATEWAY if name == WEB else name for name in names or SERVICES})
    if has_pages and GATEWAY not in names:
        raise InputError(f"--web is for a process that runs the service {WEB} or {GATEWAY}.")
    settings = load_settings(data)
    if settings.tls_ca_file and not settings.tls_cert_file:
        raise InputError("With RENTIER_TLS_CA_FILE, a server needs RENTIER_TLS_CERT_FILE and RENTIER_TLS_KEY_FILE.")
    if settings.advertise:
        split_address(settings.advertise, "RENTIER_ADVERTISE")
    if registrations and "game" not in names:
        raise InputError("--bot is for the game service, which is where bots play.")
    host, port = split_address(listen, "--listen")
    roster = load_roster(registrations)
    if metrics:
        _serve_metrics(metrics)
    allow_many_connections()
    log_as_json(settings.log_level)
    pages = _listen_for_pages(web) if has_pages else None
    with asyncio.Runner(loop_factory=_new_loop) as runner:
        runner.run(_until_signalled(_serve(settings, names, (host, port), pages, roster)))


def _new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()


def _listen_for_pages(address: str | None) -> socket.socket:
    """The usual port may be another server's, which must not stop one that nobody asked for pages."""
    from rentier.server.web_server import listening

    try:
        return listening(*split_address(address or USUAL_WEB, "--web"))
    except InputError:
        if address:
            raise
        return listening("127.0.0.1", 0)


def _serve_metrics(address: str) -> None:
    host, port = split_address(address, "--metrics")
    try:
        start_http_server(port, host.strip("[]"))
    except OSError as error:
        raise InputError(f"Nothing can listen at {address} for metrics: {error.strerror}.") from None


async def _until_signalled(work: Coroutine[Any, Any, None]) -> None:
    task, loop = asyncio.create_task(work), asyncio.get_running_loop()
    for number in (signal.SIGTERM, signal.SIGINT):
        # A second cancellation would cut the handover short.
        loop.add_signal_handler(number, lambda: task.cancelling() or task.cancel())
    with suppress(asyncio.CancelledError):
        await task
    _logger.info("Stopped.")


async def _serve(
    settings: Settings,
    names: Sequence[str],
    address: tuple[str, int],
    pages: socket.socket | None,
    roster: Mapping[str, Listing],
) -> None:
    async with server_process(settings, names, *address, roster) as process, AsyncExitStack() as stack:
        site = ""
        if pages:
            from rentier.server.web_server import web_server

            site = await stack.enter_async_context(web_server(settings, process.services.gateway, pages))
            _logger.info("Serving the pages.", extra={"address": site})
        if GATEWAY in names and not settings.kafka:
            _say_how_to_connect(process.address, site, settings)
        # Every player waits while garbage is collected, so each collection is to have little to look at.
        gc.freeze()
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        await process.run()


def _say_how_to_connect(address: str, site: str, settings: Settings) -> None:
    folder = DataFolder(settings.data)
    server = f"--server {address}{' --tls' if settings.tls_cert_file else ''}"
    say(f"rentier serves gRPC at {address}, and keeps its games in {folder}. In another terminal:")
    say()
    say(f"  export RENTIER_TOKEN=$(rentier token player --name ann {folder.option}".rstrip() + ")")
    say(f"  rentier play {server} --against trader,buyer")
    say(f"  rentier bot cautious {server} --against trader,buyer")
    say(f"  grpcurl {'' if settings.tls_cert_file else '-plaintext '}{address} list")
    say()
    if site:
        say(f"To watch, play or direct in a browser, open {site}")
    say("A program of your own needs only proto/ and docs/playing.md. Ctrl-C stops the server, and loses nothing.")
    sys.stdout.flush()
