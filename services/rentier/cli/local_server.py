"""A server on the data folder, for a command that needs one: the one that is running, or else one of its own."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from rentier.bots.roster import load_roster
from rentier.cli.administering import folders_server
from rentier.cli.folder import DataFolder
from rentier.cli.server_process import server_process
from rentier.cli.service_names import SERVICES
from rentier.cli.wiring import Services
from rentier.runtime.names import tidy_name
from rentier.runtime.settings import load_settings
from rentier.v1.identity_pb2 import ROLE_PLAYER, IssueTokenRequest


@dataclass(frozen=True)
class LocalServer:
    """It answers without TLS at `address`, which is on loopback."""

    address: str
    services: Services

    async def token_for(self, name: str) -> str:
        """The same name is always the same player."""
        request = IssueTokenRequest(role=ROLE_PLAYER, name=tidy_name(name))
        return (await self.services.account.issue_token(request)).token


@asynccontextmanager
async def local_server(data: Path | None) -> AsyncIterator[LocalServer]:
    settings = load_settings(data)
    if address := DataFolder(settings.data).served_at():
        async with folders_server(address, settings).hosting({}) as services:
            yield LocalServer(address, services)
        return
    alone = dict.fromkeys(("kafka", "database", "advertise", "tls_cert_file", "tls_key_file", "tls_ca_file"))
    settings = settings.model_copy(update=alone)
    async with server_process(settings, SERVICES, "127.0.0.1", 0, load_roster()) as process:
        work = asyncio.create_task(process.run())
        try:
            await process.until_at_work()
            yield LocalServer(process.address, process.services)
        finally:
            work.cancel()
            await asyncio.wait([work])
