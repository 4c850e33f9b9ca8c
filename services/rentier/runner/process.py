"""Starts and ends one program for one game, by way of its watchdog process."""

import asyncio
import json
import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from rentier.audit.receipts import ENDING
from rentier.runner.sandbox.mounts import FileView
from rentier.v1.game_pb2 import Seat

# What a program is given of the host's environment.
_INHERITED = ("PATH", "LANG", "LC_ALL", "TZ", "JAVA_HOME")
# As a script, and without the `site` module, the watchdog starts quickly and takes little memory.
_WATCHDOG = [sys.executable, "-S", "-E", str(Path(__file__).with_name("watchdog"))]


def log_of(folder: Path, seat: Seat, game_id: str) -> Path:
    """The id keeps apart names that differ only in what is left out."""
    return folder / f"{_safe(seat.name)[:40] or 'entrant'}-{_safe(seat.player_id)}" / f"{_safe(game_id)}.log"


def _safe(text: str) -> str:
    return re.sub(r"\W+", "-", text).strip("-")


class ProgramProcess:
    def __init__(self, command: Sequence[str], view: FileView | None, memory_bytes: int, log: Path) -> None:
        """With no view of the files, it is trusted, and has no sandbox."""
        self._command, self._view, self._memory_bytes, self._log = command, view, memory_bytes, log
        self.receipts = log.absolute().with_suffix(ENDING)
        self._watchdog: asyncio.subprocess.Process | None = None

    async def start(self, gateway: str, token: str) -> asyncio.StreamReader:
        """A line comes on what it returns when the program has got going, or has failed to."""
        self._log.parent.mkdir(parents=True, exist_ok=True)
        inherited, pipe = {key: os.environ[key] for key in _INHERITED if key in os.environ}, asyncio.subprocess.PIPE
        with self._log.open("ab") as log:
            # In a group of its own, Ctrl-C does not reach it before the host has had its say.
            watchdog = self._watchdog = await asyncio.create_subprocess_exec(
                *_WATCHDOG,
                stdin=pipe,
                stdout=pipe,
                stderr=log,
                env=inherited | {key: os.environ[key] for key in ("TMPDIR",) if key in os.environ},
                process_group=0,
            )
        assert watchdog.stdin
        assert watchdog.stdout
        environment = inherited | {"RENTIER_SERVER": gateway, "RENTIER_TOKEN": token}
        instructions = {
            "command": self._command,
            "environment": environment,
            "memory_bytes": self._memory_bytes,
            "receipts": str(self.receipts),
            "view": self._view._asdict() if self._view else None,
        }
        watchdog.stdin.write(json.dumps(instructions | {"import_path": sys.path}).encode() + b"\n")
        return watchdog.stdout

    async def trouble(self) -> str:
        """Waits for the program's first failure, and says what it did. Empty if it ends without one."""
        while self._watchdog and self._watchdog.stdout and (line := await self._watchdog.stdout.readline()):
            if line.strip():
                return line.decode(errors="replace").strip()
        return "has lost the process that watched over it" if self._watchdog and await self._watchdog.wait() else ""

    async def end(self) -> None:
        """The watchdog stops the program when its input ends, which also happens if the host dies."""
        if self._watchdog and self._watchdog.stdin:
            self._watchdog.stdin.close()
            await self._watchdog.wait()
