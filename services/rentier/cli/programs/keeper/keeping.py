"""Running a program, and running it again if it fails."""

import os
import resource
import select
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from rentier.cli.programs.keeper import family
from rentier.cli.programs.keeper.transcript import Transcript

MOST_RESTARTS = 3
MOST_PROCESSES = 128
MOST_FILE_BYTES = 2**30
_NICENESS = 10
_LOOK_S = 0.1
_RESTART_PAUSE_S = 0.5
_GRACE_S = 1
_ORDERS, _REPORTS, _LOG = range(3)


class Orders(NamedTuple):
    command: list[str]
    environment: dict[str, str]
    memory_bytes: int


class _Ending(NamedTuple):
    words: str
    failed: bool


def keep(orders: Orders) -> None:
    family.adopt_orphans()
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        signal.signal(number, lambda *_: os.dup2(os.open(os.devnull, os.O_RDONLY), _ORDERS))  # as if they had ended
    transcript = Transcript(_LOG)
    for restarts in range(MOST_RESTARTS + 1):
        transcript.note("started again" if restarts else "started")
        with TemporaryDirectory(prefix="rentier-program-", ignore_cleanup_errors=True) as folder:
            ending = _run(orders, folder, transcript)
        transcript.note(ending.words)
        if not ending.failed:
            return
        _report("")
        # One that fails because its game has just ended is no news.
        if _is_dismissed(_RESTART_PAUSE_S):
            return
        _report(ending.words)
    transcript.note(f"is not started again, after {MOST_RESTARTS + 1} failures")


def _run(orders: Orders, folder: str, transcript: Transcript) -> _Ending:
    output, inlet = os.pipe()
    os.set_blocking(output, False)
    try:
        program = subprocess.Popen(
            orders.command,
            stdin=subprocess.DEVNULL,
            stdout=inlet,
            stderr=inlet,
            cwd=folder,
            env=orders.environment | {"HOME": folder, "TMPDIR": folder},
            start_new_session=True,
            preexec_fn=_confine,
        )
    except (OSError, subprocess.SubprocessError) as error:
        return _Ending(f"could not be started: {error}", True)
    finally:
        os.close(inlet)
    try:
        family.lower_session(program.pid, _NICENESS)
        return _watch(program, orders.memory_bytes, output, transcript)
    finally:
        family.kill(program)
        transcript.take(output)
        os.close(output)


def _confine() -> None:
    """There is no limit on address space, of which Go, Node and the JVM reserve far more than they use."""
    family.die_with_parent()
    os.nice(_NICENESS)
    for limit, most in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_FSIZE, MOST_FILE_BYTES)):
        with suppress(ValueError):  # it is lower already
            resource.setrlimit(limit, (most, most))
    with suppress(OSError):  # if the machine runs short all the same, the host is not the one to go
        Path("/proc/self/oom_score_adj").write_text("1000")


def _watch(program: "subprocess.Popen[bytes]", memory_bytes: int, output: int, transcript: Transcript) -> _Ending:
    starting = True
    while (status := program.poll()) is None:
        if _is_dismissed(0):
            _ask_to_end(program, output, transcript)
            return _Ending("was ended by the host, as the game was over or the host was stopping", False)
        members = family.members(program)
        if len(members) > MOST_PROCESSES:
            return _Ending(f"was killed for having over {MOST_PROCESSES} processes", True)
        if family.uses_more(members, memory_bytes):
            return _Ending(f"was killed for using over {memory_bytes >> 20} MB of memory", True)
        if starting and family.has_a_socket(members):
            starting = False
            _report("")
        transcript.take_for(output, _LOOK_S, _ORDERS)
    if status < 0:
        return _Ending(f"was killed by signal {-status} ({signal.strsignal(-status)})", True)
    return _Ending(f"exited with status {status}", status != 0)


def _ask_to_end(program: "subprocess.Popen[bytes]", output: int, transcript: Transcript) -> None:
    """A container's client passes this on, which it could not do with a kill."""
    with suppress(OSError):
        os.killpg(program.pid, signal.SIGTERM)
    give_up = time.monotonic() + _GRACE_S
    while program.poll() is None and time.monotonic() < give_up:
        transcript.take(output)
        time.sleep(0.01)


def _is_dismissed(within_s: float) -> bool:
    return bool(select.select([_ORDERS], [], [], within_s)[0])


def _report(words: str) -> None:
    with suppress(OSError):  # the host is gone
        os.write(_REPORTS, f"{words}\n".encode(errors="replace"))
