"""Gives a command a server on the data folder: the one that is running, or else a new one in this process."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from rentier.bots.roster import Listing, load_roster
from rentier.errors import InputError
from rentier.platform.rpc.addresses import split_address
from rentier.platform.settings import load_settings
from rentier.server.administering import folders_server
from rentier.server.data_folder import DataFolder
from rentier.server.process import server_process
from rentier.server.runners import checked_runner
from rentier.server.service_registry import SERVICES, ServiceSet
from rentier.text.names import tidy_name
from rentier.v1.game_service_pb2 import ListBotsRequest
from rentier.v1.identity_pb2 import ROLE_PLAYER, IssueTokenRequest


@dataclass(frozen=True)
class LocalServer:
    """It answers without TLS at `address`, which is on loopback unless another was asked for."""

    address: str
    services: ServiceSet

    async def token_for(self, name: str) -> str:
        """The same name is always the same player."""
        request = IssueTokenRequest(role=ROLE_PLAYER, name=tidy_name(name))
        return (await self.services.account.issue_token(request)).token


@asynccontextmanager
async def local_server(
    data: Path | None, roster: Mapping[str, Listing] | None = None, listen: str | None = None, *, runner: bool = False
) -> AsyncIterator[LocalServer]:
    """`roster` is the bots that it must have. `listen` is the address for one of its own.

    With `runner`, one of its own plays ladders' programs, or raises `InputError` if it can make no sandbox.
    """
    settings, roster = load_settings(data), roster or load_roster()
    if address := DataFolder(settings.data).served_at():
        async with folders_server(address, settings).hosting({}) as services:
            await _require_bots(services, roster)
            yield LocalServer(address, services)
        return
    alone = dict.fromkeys(("kafka", "database", "advertise", "tls_cert_file", "tls_key_file", "tls_ca_file"))
    settings = settings.model_copy(update=alone)
    host, port = split_address(listen or "127.0.0.1:0", "--gateway")
    # In a group, a server that fails stops whatever is waiting for it.
    async with server_process(settings, SERVICES, host, port, roster) as process, asyncio.TaskGroup() as group:
        work = [group.create_task(process.node.run())]
        await process.node.has_been_ready.wait()
        if runner:
            jobs = await checked_runner(process.services, process.services.gateway, settings)
            work.append(group.create_task(jobs.run()))
        yield LocalServer(process.address, process.services)
        for task in work:
            task.cancel()


async def _require_bots(services: ServiceSet, roster: Mapping[str, Listing]) -> None:
    if registered := [listing for listing in roster.values() if not listing.is_house]:
        hosted = {bot.name: bot.code_hash for bot in (await services.game.list_bots(ListBotsRequest())).bots}
        for listing in registered:
            if hosted.get(listing.name) != listing.code_hash:
                raise InputError(
                    f"The server on this data folder does not have this bot {listing.name}; "
                    "give the same --bot to `rentier serve`."
                )
