"""A server for one run: a process of its own, on loopback, in a temporary folder."""

import asyncio
import os
import sys
import tempfile
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from rentier.errors import RentierError
from rentier.server.data_folder import DataFolder
from rentier.tools.load.channel import Target

_STOP_S = 10


@asynccontextmanager
async def own_server(parent: Path | None = None) -> AsyncIterator[tuple[Target, int]]:
    """Yields the way in, and the process's id. The folder is made in `parent`, or else where the system likes."""
    with tempfile.TemporaryDirectory(prefix="rentier-load-", dir=parent) as folder:
        issuing = await _rentier("token", "operator", f"--data={folder}")
        token = (await issuing.communicate())[0].decode().strip()
        server = await _rentier("serve", "--listen=127.0.0.1:0", "--web=off", f"--data={folder}")
        try:
            has_begun = token and server.stdout and await server.stdout.readline()
            if not (has_begun and (address := DataFolder(Path(folder)).served_at())):
                raise RentierError("The load's own server did not start.")
            yield Target(address, token), server.pid
        finally:
            await _stop(server)


async def _rentier(*arguments: str) -> Process:
    """None of this process's settings is passed on, since they may lead to a real cluster."""
    env = {name: value for name, value in os.environ.items() if not name.upper().startswith("RENTIER_")}
    command = [sys.executable, "-m", "rentier.cli", *arguments]
    env["RENTIER_LOG_LEVEL"] = "warning"
    return await asyncio.create_subprocess_exec(*command, env=env, stdin=DEVNULL, stdout=PIPE)


async def _stop(server: Process) -> None:
    with suppress(ProcessLookupError):
        server.terminate()
        try:
            await asyncio.wait_for(server.wait(), _STOP_S)
        except TimeoutError:
            server.kill()
    await server.wait()
