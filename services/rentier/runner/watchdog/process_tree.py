"""Finds, measures and kills the processes that a program has started."""

import ctypes
import os
import signal
import subprocess
import sys
import time
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path

import psutil

_SET_PARENT_DEATH_SIGNAL, _SET_CHILD_SUBREAPER = 1, 36
_KILLING_S = 5


def adopt_orphans() -> None:
    """So that no process gets away by leaving its group, or by outliving its parent."""
    _prctl(_SET_CHILD_SUBREAPER, 1)


def die_with_parent() -> None:
    _prctl(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL)


def lower_session(pid: int, niceness: int) -> None:
    """Linux may share the processors out by session, and then a process's own niceness counts only within it."""
    for _ in range(10):
        try:
            Path(f"/proc/{pid}/autogroup").write_text(str(niceness))
        except BlockingIOError:  # it allows the whole machine ten such changes a second
            time.sleep(0.1)
            continue
        except OSError:
            pass
        return


class ProcessTree:
    """A program and all that it has started, which are this process's only descendants."""

    def __init__(self, program: "subprocess.Popen[bytes]", is_sandboxed: bool) -> None:
        self.program, self._is_sandboxed = program, is_sandboxed
        self._members: list[int] = []
        self._listing: set[str] = set()

    def members(self) -> list[int]:
        """Parents come before their children. Orphans that have ended are reaped."""
        for pid in set(self._members) - {self.program.pid}:
            with suppress(ChildProcessError):
                os.waitpid(pid, os.WNOHANG)
        # psutil reads every process of the machine, which is too slow to do ten times a second for each program.
        if self._may_have_changed():
            self._members = [child.pid for child in psutil.Process().children(recursive=True)]
        return self._members

    def _may_have_changed(self) -> bool:
        """It lists the /proc that the program sees, which in a sandbox has only the sandbox's processes."""
        try:
            before, self._listing = self._listing, set(os.listdir(f"/proc/{self._members[-1]}/root/proc"))  # noqa: PTH208
            new, ours = filter(str.isdigit, self._listing - before), {os.getpid(), *self._members}
            has_grown = any(self._is_sandboxed or not before or psutil.Process(int(x)).ppid() in ours for x in new)
        except (IndexError, OSError, psutil.Error):
            return True
        # A process that dies during a search hides its children from that search, so any ending calls for another.
        has_shrunk = self._is_sandboxed and not before <= self._listing
        return has_grown or has_shrunk or not all(map(psutil.pid_exists, self._members))

    def kill(self) -> None:
        """Again and again, since they may be starting others meanwhile."""
        with suppress(OSError):
            os.killpg(self.program.pid, signal.SIGKILL)
        give_up = time.monotonic() + _KILLING_S
        while time.monotonic() < give_up:
            self.program.poll()
            self._listing = set()  # so that it searches again
            if not (left := self.members()):
                return
            for pid in left:
                with suppress(OSError):
                    os.kill(pid, signal.SIGKILL)
            time.sleep(0.005)


def uses_more(pids: Collection[int], most_bytes: int) -> bool:
    """It counts memory that is in use and is not a file's, so neither reserved space nor shared libraries."""
    if sys.platform != "linux":
        return sum(map(_resident_bytes, pids)) > most_bytes
    # psutil does not tell shared memory, which counts, from mapped files, which do not.
    rough = {pid: _bytes(pid, "status", ("RssAnon:", "RssShmem:", "VmSwap:")) for pid in pids}
    if sum(rough.values()) <= most_bytes:
        return False
    # That counts twice what a fork shares. This does not, but is slow.
    shares = (_bytes(pid, "smaps_rollup", ("Pss_Anon:", "Pss_Shmem:", "SwapPss:")) or rough[pid] for pid in pids)
    return sum(shares) > most_bytes


def has_a_socket(pids: Collection[int]) -> bool:
    for pid in pids:
        with suppress(OSError):
            if any(str(link.readlink()).startswith("socket:") for link in Path(f"/proc/{pid}/fd").iterdir()):
                return True
    return False


def _resident_bytes(pid: int) -> int:
    try:
        return psutil.Process(pid).memory_info().rss
    except psutil.Error:
        return 0


def _bytes(pid: int, file: str, keys: Sequence[str]) -> int:
    try:
        lines = Path(f"/proc/{pid}/{file}").read_text(errors="replace").split("\n")
    except OSError:
        return 0
    return sum(int(line.split()[1]) for line in lines if line.startswith(tuple(keys))) * 1024


def _prctl(option: int, value: int) -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(option, *map(ctypes.c_ulong, (value, 0, 0, 0)))
