"""A server of the benchmark's own, on loopback, and calls to it."""

import asyncio
import os
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil
from grpc import aio

from deploy.local.ports import HOST, free_port
from rentier.platform.rpc.methods import PUBLIC_METHODS
from rentier.server.data_folder import DataFolder
from rentier.server.local_server import LocalServer, local_server
from rentier.v1.identity_pb2 import ROLE_SPECTATOR, IssueTokenRequest

_METHODS = {method.name: method for method in PUBLIC_METHODS}


@dataclass(frozen=True)
class Served:
    local: LocalServer
    process: psutil.Process
    site: str

    @property
    def memory_mb(self) -> float:
        return self.process.memory_info().rss / 1e6

    @property
    def cpu_s(self) -> float:
        return sum(self.process.cpu_times()[:2])

    async def spectator(self) -> str:
        return (await self.local.services.account.issue_token(IssueTokenRequest(role=ROLE_SPECTATOR))).token

    def connect(self) -> aio.Channel:
        """A connection of its own. Its window stays at 64 kB, so a stream that is not read soon blocks the server."""
        options = [("grpc.enable_http_proxy", 0), ("grpc.use_local_subchannel_pool", 1), ("grpc.http2.bdp_probe", 0)]
        return aio.insecure_channel(self.local.address, options)


def call(channel: aio.Channel, token: str, name: str, /, **fields: Any) -> Any:
    method, metadata = _METHODS[name], [("authorization", f"Bearer {token}")]
    shape = f"{'stream' if method.takes_a_stream else 'unary'}_{'stream' if method.sends_a_stream else 'unary'}"
    rpc = getattr(channel, shape)(method.path, method.request.SerializeToString, method.response.FromString)
    return rpc(metadata=metadata) if method.takes_a_stream else rpc(method.request(**fields), metadata=metadata)


@asynccontextmanager
async def served(data: Path | None = None, **more_settings: str) -> AsyncIterator[Served]:
    with tempfile.TemporaryDirectory(dir=".") as scratch:  # the system's own may be in memory, where a sync is free
        folder, web = data or Path(scratch), f"{HOST}:{free_port()}"
        command = [
            sys.executable,
            "-m",
            "rentier.cli",
            "serve",
            f"--listen={HOST}:0",
            f"--web={web}",
            f"--data={folder}",
        ]
        settings = {name: value for name, value in os.environ.items() if not name.startswith("RENTIER_")}
        settings |= {"RENTIER_LOG_LEVEL": "warning"} | more_settings
        server = await asyncio.create_subprocess_exec(*command, env=settings, stdout=subprocess.PIPE)
        try:
            if not (server.stdout and await server.stdout.readline() and DataFolder(folder).served_at()):
                raise SystemExit("The server did not start.")
            async with local_server(folder) as local:
                yield Served(local, psutil.Process(server.pid), f"http://{web}")
        finally:
            server.terminate()
            await server.wait()
