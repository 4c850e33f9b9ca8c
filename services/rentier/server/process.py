"""Puts a server process together: its stores, its services and its gRPC port."""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator, Collection, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass

from rentier.bots.roster import Listing
from rentier.errors import InputError
from rentier.gateway.limits import Limits
from rentier.notification.http_client import open_webhook_client
from rentier.platform.key_folder import read_keys
from rentier.platform.rpc.caller import Caller
from rentier.platform.rpc.credentials import Credentials
from rentier.platform.rpc.methods import BACKUP, OPERATOR
from rentier.platform.rpc.router import Router
from rentier.platform.settings import Settings
from rentier.records.keys import Keyring
from rentier.server.cluster import proxies
from rentier.server.data_folder import DataFolder
from rentier.server.health import Health
from rentier.server.key_needs import keys_for
from rentier.server.node import Node, ServiceDirectory
from rentier.server.ports import open_ports
from rentier.server.resources import Public
from rentier.server.service_registry import GATEWAY, WITH_KEYS
from rentier.server.stores import open_stores
from rentier.server.token_issuers import load_tokens
from rentier.server.wiring import Services

_logger = logging.getLogger(__name__)
_EVERY_INTERFACE = ("0.0.0.0", "[::]")


@dataclass(frozen=True)
class ServerProcess:
    """It listens already. Its services begin their work with `node.run`, and stop when that is cancelled."""

    address: str
    services: Services
    node: Node


@asynccontextmanager
async def server_process(
    settings: Settings,
    names: Collection[str],
    host: str,
    port: int,
    roster: Mapping[str, Listing],
    health: Health | None = None,
) -> AsyncIterator[ServerProcess]:
    keys = Keyring([])
    if settings.kafka:  # said before any wait for the broker
        Credentials(settings.secret_path)
        keys = read_keys(settings.key_folder) if set(names) & set(WITH_KEYS) else keys
    async with AsyncExitStack() as stack:
        webhook_client = await stack.enter_async_context(open_webhook_client(settings))
        log, database = await open_stores(settings, names, stack)
        if not settings.kafka:
            keys = await keys_for(log, settings.key_folder, settings.secret_path)

        caller, directory = Caller(settings), ServiceDirectory(log, names)
        stack.push_async_callback(caller.close)
        router = Router(log, caller, directory, settings.deadline_s)
        public = Public(load_tokens(settings), _limits(settings), webhook_client)
        services = Services(
            log, database, keys, roster, names, proxies(router.call), public, directory.of, settings.games_at_once
        )
        router.local.update({**services.by_name, OPERATOR: services.operator, BACKUP: services.backup})
        gateway = services.gateway if GATEWAY in names else None
        ports = open_ports(settings, names, router, gateway, host, port)
        address = settings.advertise or f"{_reachable(host)}:{ports.given}"
        directory.address = settings.advertise or f"{_reachable(host)}:{ports.for_peers}"
        if ports.on_loopback:
            stack.enter_context(DataFolder(settings.data).announcing(f"127.0.0.1:{ports.on_loopback}"))
        for server in ports.servers:
            await server.start()
        stack.push_async_callback(lambda: asyncio.gather(*(server.stop() for server in ports.servers)))
        _logger.info("Listening.", extra={"services": sorted(names), "address": address})

        async def set_ready(is_ready: bool) -> None:
            if health:
                health.is_ready = is_ready
            for server in ports.servers:
                await server.set_ready(is_ready)

        node = Node(log, services, directory.address, set_ready)
        yield ServerProcess(address, services, node)


def _limits(settings: Settings) -> Limits:
    return Limits(
        calls_per_s=settings.limit_calls_per_s,
        actions_per_s=settings.limit_actions_per_s,
        streams=settings.limit_streams,
        games=settings.limit_games,
    )


def _reachable(host: str) -> str:
    if host not in _EVERY_INTERFACE:
        return host
    try:
        return socket.gethostbyname(socket.gethostname())
    except OSError:
        raise InputError("This machine's own address is unknown; give it as RENTIER_ADVERTISE=HOST:PORT.") from None
