"""Starts and ends one program for one game of a tournament."""

import asyncio
import re
from collections.abc import Sequence
from pathlib import Path

from rentier.audit.receipts import ENDING
from rentier.runner.sandbox.mounts import FileView
from rentier.runner.watchdog.messages import Instructions
from rentier.runner.watchdog_process import WatchdogProcess, inherited_environment
from rentier.v1.game_pb2 import Seat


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
        self._watchdog = WatchdogProcess()

    async def start(self, gateway: str, token: str) -> asyncio.StreamReader:
        """A line comes on what it returns when the program has got going, or has failed to."""
        self._log.parent.mkdir(parents=True, exist_ok=True)
        environment = inherited_environment() | {"RENTIER_SERVER": gateway, "RENTIER_TOKEN": token}
        view = self._view._asdict() if self._view else None
        instructions = Instructions(self._command, environment, self._memory_bytes, view, receipts=str(self.receipts))
        with self._log.open("ab") as log:
            await self._watchdog.start(instructions, log.fileno())
        return self._watchdog.output

    async def trouble(self) -> str:
        """Waits for the program's first failure, and says what it did. Empty if it ends without one."""
        async for report in self._watchdog.reports():
            if report.failure:
                return report.words
        return ""

    async def end(self) -> None:
        await self._watchdog.end()
