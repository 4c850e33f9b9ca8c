"""Runs a program within its limits, and starts it again if it fails."""

import os
import resource
import select
import signal
import subprocess
import time
import tty
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from rentier.runner.sandbox.launch import OWN_PROCESSES, sandboxed, scratch_files
from rentier.runner.sandbox.mounts import FileView
from rentier.runner.watchdog import process_tree
from rentier.runner.watchdog.receipt_pipe import ReceiptPipe
from rentier.runner.watchdog.transcript import Transcript

MOST_RESTARTS = 3
MOST_PROCESSES = 128
MOST_SCRATCH_FILES = 10_000
MOST_FILE_BYTES = 2**30
_NICENESS = 10
_CHECK_INTERVAL_S = 0.1
_RESTART_PAUSE_S = 0.5
_GRACE_S = 1
_INSTRUCTIONS, _REPORTS, _LOG = range(3)


class Instructions(NamedTuple):
    command: list[str]
    environment: dict[str, str]
    memory_bytes: int
    receipts: str  # the file that they are added to
    view: dict[str, Any] | None  # what its sandbox shows. A trusted program has none


class _Ending(NamedTuple):
    words: str
    failed: bool


def supervise(instructions: Instructions) -> None:
    process_tree.adopt_orphans()
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):  # each acts as if the input had ended
        signal.signal(number, lambda *_: os.dup2(os.open(os.devnull, os.O_RDONLY), _INSTRUCTIONS))
    transcript = Transcript(_LOG)
    for restarts in range(MOST_RESTARTS + 1):
        transcript.note("started again" if restarts else "started")
        ending = _run(instructions, transcript)
        transcript.note(ending.words)
        if not ending.failed:
            return
        _report("")
        # One that fails because its game has just ended is no news.
        if _is_told_to_stop(_RESTART_PAUSE_S):
            return
        _report(ending.words)
    transcript.note(f"is not started again, after {MOST_RESTARTS + 1} failures")


def _run(instructions: Instructions, transcript: Transcript) -> _Ending:
    with ExitStack() as stack:
        try:
            output, inlet = stack.enter_context(_terminal())
            receipts = stack.enter_context(closing(ReceiptPipe(Path(instructions.receipts))))
            stack.callback(transcript.take, output)
            program = stack.enter_context(_started(instructions, receipts.folder, inlet))
        except (OSError, subprocess.SubprocessError) as error:
            return _Ending(f"could not be started: {error}", True)
        tree = process_tree.ProcessTree(program, is_sandboxed=instructions.view is not None)
        stack.callback(tree.kill)
        process_tree.lower_session(program.pid, _NICENESS)
        return _watch(tree, instructions, output, transcript, receipts)


@contextmanager
def _terminal() -> Iterator[tuple[int, int]]:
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
def _started(instructions: Instructions, receipts: Path, inlet: int) -> Iterator["subprocess.Popen[bytes]"]:
    environment = instructions.environment | {
        "RENTIER_RECEIPTS": str(receipts),
        "TERM": "dumb",
        "PYTHONUNBUFFERED": "1",
    }
    if instructions.view:
        view = FileView(**instructions.view)
        view = view._replace(paths=[*view.paths, str(receipts)])
        with sandboxed(
            instructions.command, environment, view, environment["RENTIER_SERVER"], inlet, _confine
        ) as program:
            yield program
        return
    with TemporaryDirectory(prefix="rentier-program-", ignore_cleanup_errors=True) as folder:
        yield subprocess.Popen(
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
    os.nice(_NICENESS)
    for limit, most in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_FSIZE, MOST_FILE_BYTES)):
        with suppress(ValueError):  # it is lower already
            resource.setrlimit(limit, (most, most))
    with suppress(OSError):  # if the machine runs short all the same, the host is not the one to go
        Path("/proc/self/oom_score_adj").write_text("1000")


def _watch(
    tree: process_tree.ProcessTree,
    instructions: Instructions,
    output: int,
    transcript: Transcript,
    receipts: ReceiptPipe,
) -> _Ending:
    program, starting = tree.program, True
    while (status := program.poll()) is None:
        members = tree.members()[OWN_PROCESSES if instructions.view else 0 :]
        if _is_told_to_stop(0):
            # bubblewrap would die of the signal at once, and take the program with it.
            _ask_to_end(program, members if instructions.view else [-program.pid], output, transcript)
            return _Ending("was ended by the host, as the game was over or the host was stopping", False)
        if excess := _excess(members, instructions):
            return _Ending(f"was killed for {excess}", True)
        if starting and process_tree.has_a_socket(members):
            starting = False
            _report("")
        transcript.take_for(output, _CHECK_INTERVAL_S, _INSTRUCTIONS)
        receipts.take()
    if instructions.view and status - 128 in signal.valid_signals():
        status = 128 - status
    if status < 0:
        return _Ending(f"was killed by signal {-status} ({signal.strsignal(-status)})", True)
    return _Ending(f"exited with status {status}", status != 0)


def _excess(members: list[int], instructions: Instructions) -> str:
    if len(members) > MOST_PROCESSES:
        return f"having over {MOST_PROCESSES} processes"
    if process_tree.uses_more(members, instructions.memory_bytes):
        return f"using over {instructions.memory_bytes >> 20} MB of memory"
    if instructions.view and members and scratch_files(members[0]) > MOST_SCRATCH_FILES:
        return f"making over {MOST_SCRATCH_FILES:,} files"
    return ""


def _ask_to_end(program: "subprocess.Popen[bytes]", pids: list[int], output: int, transcript: Transcript) -> None:
    """A container's client passes this on, which it could not do with a kill."""
    for pid in pids:
        with suppress(OSError):
            os.kill(pid, signal.SIGTERM)
    give_up = time.monotonic() + _GRACE_S
    while program.poll() is None and time.monotonic() < give_up:
        transcript.take(output)
        time.sleep(0.01)


def _is_told_to_stop(within_s: float) -> bool:
    return bool(select.select([_INSTRUCTIONS], [], [], within_s)[0])


def _report(words: str) -> None:
    with suppress(OSError):  # the host is gone
        os.write(_REPORTS, f"{words}\n".encode(errors="replace"))
