"""Runs an administrator's calls on a cluster, on a data folder, or on the server that runs on that folder."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from rentier.platform.log import LADDER_PARTITION_KEY, LADDERS, partition_of
from rentier.platform.settings import Settings, load_settings
from rentier.records.keys import Keyring
from rentier.server.cluster import Cluster
from rentier.server.data_folder import DataFolder
from rentier.server.key_needs import secret_for
from rentier.server.location import Location
from rentier.server.resources import Public
from rentier.server.service_registry import SERVICES, ServiceSet
from rentier.server.token_issuers import load_tokens
from rentier.server.wiring import Services

_T = TypeVar("_T")


def administer(where: Location, question: Callable[[ServiceSet], Awaitable[_T]]) -> _T:
    """`question` may make any call to the account service, and query the tournament and ladder services."""
    settings = load_settings(where.data)
    if where.server:
        return Cluster(where.server).ask(question)
    if address := DataFolder(where.data).served_at():
        return folders_server(address, settings).ask(question)
    return asyncio.run(_in_the_folder(settings, question))


def folders_server(address: str, settings: Settings) -> Cluster:
    return Cluster(address, settings.model_copy(update={"tls_ca_file": None}))


async def _in_the_folder(settings: Settings, question: Callable[[ServiceSet], Awaitable[_T]]) -> _T:
    with DataFolder(settings.data).stores_for_a_host() as stores:
        await secret_for(stores[0], settings.secret_path)
        # Erasing a player also writes to their ladder's roster.
        has_ladders = await stores[0].end(partition_of(stores[0], LADDERS, LADDER_PARTITION_KEY))
        writing, public = ["account", "ladder"] if has_ladders else ["account"], Public(load_tokens(settings))
        services = Services(*stores, Keyring([]), {}, writing, public=public, on_demand=SERVICES)
        async with services.running(only=writing):
            return await question(services)
