"""Starts a program once: in its sandbox if it has one, at a low priority, and printing to a terminal."""

import os
import resource
import select
import socket
import subprocess
import tty
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from rentier.runner.sandbox.launch import Layout, sandboxed
from rentier.runner.sandbox.mounts import FileView
from rentier.runner.watchdog import process_tree
from rentier.runner.watchdog.messages import Instructions

MOST_FILE_BYTES = 2**30
NICENESS = 10
# It says on its input that the sandbox is ready. No program can take that back, and so pass for a broken sandbox.
_ANNOUNCING = ("/bin/sh", "-c", 'echo >&0 && exec "$@" </dev/null', "sh")


class Started(NamedTuple):
    process: "subprocess.Popen[bytes]"
    has_begun: Callable[[], bool] = lambda: True  # false if the sandbox has ended before the command was reached


@contextmanager
def terminal() -> Iterator[tuple[int, int]]:
    """To a pipe, most languages print only when a buffer is full, so a program that hangs would seem to be silent."""
    output, inlet = os.openpty()
    try:
        tty.setraw(inlet)
        os.set_blocking(output, False)
        yield output, inlet
    finally:
        os.close(output)
        os.close(inlet)


@contextmanager
def started(instructions: Instructions, receipts: Path | None, inlet: int) -> Iterator[Started]:
    environment = instructions.environment | {
        "RENTIER_RECEIPTS": str(receipts or "off"),
        "TERM": "dumb",
        "PYTHONUNBUFFERED": "1",
    }
    if not instructions.view:
        with TemporaryDirectory(prefix="rentier-program-", ignore_cleanup_errors=True) as folder:
            yield Started(_trusted(instructions, environment, folder, inlet))
        return
    view, address = FileView(**instructions.view), environment.get("RENTIER_SERVER", "")
    view = view._replace(paths=[*view.paths, str(receipts)]) if receipts else view
    if not instructions.layout:
        with sandboxed(instructions.command, environment, view, address, inlet, _confine) as process:
            yield Started(process)
        return
    with ExitStack() as stack:
        ours, theirs = map(stack.enter_context, socket.socketpair())
        command, layout = [*_ANNOUNCING, *instructions.command], Layout(**instructions.layout)
        sandbox = sandboxed(command, environment, view, address, inlet, _confine, layout, theirs.fileno())
        yield Started(stack.enter_context(sandbox), lambda: bool(select.select([ours], [], [], 0)[0]))


def _trusted(
    instructions: Instructions, environment: dict[str, str], folder: str, inlet: int
) -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        instructions.command,
        stdin=subprocess.DEVNULL,
        stdout=inlet,
        stderr=inlet,
        cwd=folder,
        env=environment | {"HOME": folder, "TMPDIR": folder},
        start_new_session=True,
        preexec_fn=_confine,
    )


def _confine() -> None:
    """There is no limit on address space, of which Go, Node and the JVM reserve far more than they use."""
    process_tree.die_with_parent()
    os.nice(NICENESS)
    for limit, most in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_FSIZE, MOST_FILE_BYTES)):
        with suppress(ValueError):  # it is lower already
            resource.setrlimit(limit, (most, most))
    with suppress(OSError):  # if the machine runs short all the same, the host is not the one to go
        Path("/proc/self/oom_score_adj").write_text("1000")
