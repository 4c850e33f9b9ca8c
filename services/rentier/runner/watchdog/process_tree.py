"""A program and all that it has started. Linux says who they are; elsewhere `ps` has to do."""

import ctypes
import os
import signal
import subprocess
import sys
import time
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path

_SET_PARENT_DEATH_SIGNAL, _SET_CHILD_SUBREAPER = 1, 36
_LISTS_CHILDREN = Path("/proc/thread-self/children").exists()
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


def members(program: "subprocess.Popen[bytes]") -> list[int]:
    if not _LISTS_CHILDREN:
        return [pid for pid, group in _ps("pgid") if group == program.pid]
    adopted = _children(os.getpid())
    found = [pid for pid in adopted if pid == program.pid or not _has_ended(pid)]
    for pid in found:
        found += _children(pid)
    return found


def uses_more(pids: Collection[int], most_bytes: int) -> bool:
    """It counts memory that is in use and is not a file's, so neither reserved space nor shared libraries."""
    if sys.platform != "linux":
        return sum(kilobytes for pid, kilobytes in _ps("rss") if pid in pids) * 1024 > most_bytes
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


def kill(program: "subprocess.Popen[bytes]") -> None:
    """Again and again, since they may be starting others meanwhile."""
    with suppress(OSError):
        os.killpg(program.pid, signal.SIGKILL)
    give_up = time.monotonic() + _KILLING_S
    while time.monotonic() < give_up:
        program.poll()
        if not (left := members(program)):
            return
        for pid in left:
            with suppress(OSError):
                os.kill(pid, signal.SIGKILL)
        time.sleep(0.005)


def _has_ended(child: int) -> bool:
    try:
        return os.waitpid(child, os.WNOHANG)[0] == child
    except ChildProcessError:
        return True


def _children(pid: int) -> list[int]:
    found: list[int] = []
    with suppress(OSError):
        for thread in Path(f"/proc/{pid}/task").iterdir():
            with suppress(OSError):
                found += map(int, (thread / "children").read_bytes().split())
    return found


def _bytes(pid: int, file: str, keys: Sequence[str]) -> int:
    try:
        lines = Path(f"/proc/{pid}/{file}").read_text(errors="replace").split("\n")
    except OSError:
        return 0
    return sum(int(line.split()[1]) for line in lines if line.startswith(tuple(keys))) * 1024


def _ps(column: str) -> list[tuple[int, int]]:
    words = subprocess.run(["ps", "-A", "-o", "pid=", "-o", f"{column}="], capture_output=True).stdout.split()
    return list(zip(map(int, words[::2]), map(int, words[1::2]), strict=True))


def _prctl(option: int, value: int) -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(option, *map(ctypes.c_ulong, (value, 0, 0, 0)))
