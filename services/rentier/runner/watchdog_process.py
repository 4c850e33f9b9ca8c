"""The host's side of a watchdog: starts one, reads its reports, and ends it."""

import asyncio
import json
import os
import subprocess
import sys
from collections.abc import AsyncIterator
from pathlib import Path

from rentier.runner.watchdog.messages import Failure, Instructions, Report

# What a program is given of the host's environment.
_INHERITED = ("PATH", "LANG", "LC_ALL", "TZ", "JAVA_HOME")
# As a script, and without the `site` module, the watchdog starts quickly and takes little memory.
_WATCHDOG = [sys.executable, "-S", "-E", str(Path(__file__).with_name("watchdog"))]
_EXIT_POLL_S = 0.005


def inherited_environment() -> dict[str, str]:
    return {key: os.environ[key] for key in _INHERITED if key in os.environ}


class WatchdogProcess:
    def __init__(self) -> None:
        self.output = asyncio.StreamReader()
        self._process: subprocess.Popen[bytes] | None = None
        self._input: asyncio.WriteTransport | None = None
        self._is_reading = False

    async def start(self, instructions: Instructions, log: int) -> None:
        """It is not started by the event loop, since uvloop forks, which can hang a process that uses gRPC."""
        loop = asyncio.get_running_loop()
        # In a group of its own, Ctrl-C does not reach it before the host has had its say.
        process = self._process = subprocess.Popen(  # noqa: ASYNC220
            _WATCHDOG,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log,
            env=inherited_environment() | {key: os.environ[key] for key in ("TMPDIR",) if key in os.environ},
            pass_fds=(instructions.layout or {}).get("files", ()),
            process_group=0,
        )
        await loop.connect_read_pipe(lambda: asyncio.StreamReaderProtocol(self.output), process.stdout)
        self._is_reading = True
        self._input, _ = await loop.connect_write_pipe(asyncio.Protocol, process.stdin)
        self._input.write(json.dumps(instructions._asdict() | {"import_path": sys.path}).encode() + b"\n")

    async def reports(self) -> AsyncIterator[Report]:
        """Until the watchdog has ended."""
        async for line in self.output:
            if line.strip():
                yield Report(*json.loads(line))
        if await self._status():
            yield Report(Failure.FAULT, "has lost the process that watched over it")

    async def end(self) -> None:
        """The watchdog stops the program when its input ends, which also happens if the host dies."""
        if self._input:
            self._input.close()
        elif self._process:
            self._process.kill()  # it has had no instructions
        if self._is_reading:
            await self.output.read()
        await self._status()

    async def _status(self) -> int:
        while self._process and self._process.poll() is None:  # noqa: ASYNC110
            await asyncio.sleep(_EXIT_POLL_S)
        return self._process.returncode if self._process else 0
