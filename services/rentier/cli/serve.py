"""`rentier serve`."""

import asyncio
import logging
import signal
import socket
from collections.abc import Coroutine, Mapping, Sequence
from contextlib import AsyncExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Any

from prometheus_client import start_http_server

from rentier.bots.roster import Listing, load_roster
from rentier.cli.node import Node, copies_of
from rentier.cli.service_names import SERVICES, WITH_KEYS
from rentier.cli.stores import open_stores
from rentier.cli.wiring import Services
from rentier.errors import InputError
from rentier.records.keys import Keyring
from rentier.rpc.addresses import split_address
from rentier.rpc.caller import Caller
from rentier.rpc.credentials import Credentials
from rentier.rpc.methods import OPERATOR, Proxy
from rentier.rpc.router import Router
from rentier.rpc.server import Server
from rentier.runtime.json_logs import log_as_json
from rentier.runtime.key_folder import ensure_secret, load_keys, read_keys
from rentier.runtime.settings import Settings, load_settings

_logger = logging.getLogger(__name__)
_EVERY_INTERFACE = ("0.0.0.0", "[::]")


def run(
    names: Sequence[str], listen: str, metrics: str | None, registrations: Sequence[str], data: Path | None
) -> None:
    for name in names:
        if name not in SERVICES:
            raise InputError(f"There is no service {name!r}; choose from {', '.join(SERVICES)}.")
    names = sorted(set(names or SERVICES))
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
    log_as_json(settings.log_level)
    asyncio.run(_until_signalled(_serve(settings, names, host, port, roster)))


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


async def _serve(settings: Settings, names: Sequence[str], host: str, port: int, roster: Mapping[str, Listing]) -> None:
    keys = Keyring([])
    if settings.kafka:  # said before any wait for the broker
        Credentials(settings.secret_path)
        keys = read_keys(settings.key_folder) if set(names) & set(WITH_KEYS) else keys
    async with AsyncExitStack() as stack:
        log, database = await open_stores(settings, names, stack)
        if not settings.kafka:
            keys = load_keys(settings.key_folder)
            ensure_secret(settings.secret_path)

        caller = Caller(settings)
        stack.push_async_callback(caller.close)
        router = Router(log, caller, lambda service: copies_of(log, router.address, service), settings.deadline_s)
        services = Services(log, database, keys, roster, names, lambda service: Proxy(service, router.call))
        router.local = {**services.by_name, OPERATOR: services.operator}
        server = Server(settings, router)
        port = await server.start(host, port)
        stack.push_async_callback(server.stop)
        router.address = settings.advertise or f"{_reachable(host)}:{port}"
        services.operator.look_up = partial(copies_of, log, router.address)

        _logger.info("Listening.", extra={"services": names, "address": router.address})
        await Node(log, services.by_name, router.address).run(server.set_ready)


def _reachable(host: str) -> str:
    if host not in _EVERY_INTERFACE:
        return host
    try:
        return socket.gethostbyname(socket.gethostname())
    except OSError:
        raise InputError("This machine's own address is unknown; give it as RENTIER_ADVERTISE=HOST:PORT.") from None
