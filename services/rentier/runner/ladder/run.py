"""One use of a sandbox, for a build or for a game, with its output kept in memory."""

import fcntl
import os
import re
from collections.abc import AsyncIterator
from contextlib import ExitStack
from typing import Self

from rentier.runner.watchdog.messages import Failure, Instructions, Report
from rentier.runner.watchdog_process import WatchdogProcess

_HEAD_BYTES, _TAIL_BYTES = 6000, 9500
_TERMINAL_CODES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class RunnerFault(Exception):
    """Something has gone wrong through no fault of a program. The message is a clause, and becomes public."""


class Run:
    """`result` is an open file that the sandbox can write to, and cannot make larger. `output` is set at the end."""

    def __init__(self, result_bytes: int) -> None:
        self.output, self._watchdog = "", WatchdogProcess()
        with ExitStack() as stack:
            self._log = os.memfd_create("output")
            stack.callback(os.close, self._log)
            self.result = os.memfd_create("result", os.MFD_CLOEXEC | os.MFD_ALLOW_SEALING)
            stack.callback(os.close, self.result)
            os.ftruncate(self.result, result_bytes)
            fcntl.fcntl(self.result, fcntl.F_ADD_SEALS, fcntl.F_SEAL_GROW | fcntl.F_SEAL_SHRINK | fcntl.F_SEAL_SEAL)
            self._files = stack.pop_all()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *failure: object) -> None:
        with self._files:
            await self._watchdog.end()
            self.output = self._shortened_log()

    async def reports(self, instructions: Instructions) -> AsyncIterator[Report]:
        """Starts it. Once the program has failed, it may be what keeps itself from starting again."""
        await self._watchdog.start(instructions, self._log)
        has_failed = False
        async for report in self._watchdog.reports():
            if report.failure != Failure.FAULT:
                has_failed = has_failed or bool(report.failure)
                yield report
            elif not has_failed:
                fault = RunnerFault(f"a program {report.words.partition(':')[0]}")
                fault.add_note(self._shortened_log()[-1000:])
                raise fault

    def _shortened_log(self) -> str:
        size = os.fstat(self._log).st_size
        if (left_out := size - _HEAD_BYTES - _TAIL_BYTES) > 0:
            head, tail = os.pread(self._log, _HEAD_BYTES, 0), os.pread(self._log, _TAIL_BYTES, _HEAD_BYTES + left_out)
            content = head + b"\n[rentier] The middle of the output is left out.\n" + tail
        else:
            content = os.pread(self._log, size, 0)
        return _TERMINAL_CODES.sub("", content.decode(errors="replace"))
