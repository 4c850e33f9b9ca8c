"""Measures the processor time that a program uses, and the time that it loses in waiting for a processor."""

import os
import resource
import time
from collections.abc import Sequence
from contextlib import suppress

# A program can make itself wait, and would otherwise hold up its game for ever.
MOST_LOST_PER_CPU_S = 30
_WAITS_INTERVAL_S = 0.5  # each thread has a file of its own to read
_TICKS_PER_S = os.sysconf("SC_CLK_TCK")
# In /proc/PID/stat, counted from the field after the name.
_OWN_TIMES, _CHILDRENS_TIMES, _THREADS, _START = slice(11, 13), slice(13, 15), 17, 19


class ProcessorTime:
    """For all the descendants that this process ever has. Linux only."""

    def __init__(self, cpu_s: float) -> None:
        self.used_s, self.threads = 0.0, 0
        self._most_lost_s, self._lost_s = cpu_s * MOST_LOST_PER_CPU_S, 0.0
        self._began, self._room_s, self._measured = time.monotonic(), 0.0, 0.0
        self._own_ticks: dict[tuple[int, bytes], int] = {}  # by process and its start, also for those that have ended
        self._waits_ns: dict[str, int] = {}  # by thread

    @property
    def unhindered_s(self) -> float:
        return time.monotonic() - self._began - self._lost_s

    def measure(self, pids: Sequence[int]) -> int:
        """Returns the milliseconds lost since the last call. Parents come first, so no child is counted twice."""
        reaped, ticks, self.threads = resource.getrusage(resource.RUSAGE_CHILDREN), 0, 0
        for pid in pids:
            if fields := _read(f"/proc/{pid}/stat").rpartition(b")")[2].split():
                own = self._own_ticks[pid, fields[_START]] = sum(map(int, fields[_OWN_TIMES]))
                ticks += own + sum(map(int, fields[_CHILDRENS_TIMES]))
                self.threads += int(fields[_THREADS])
        # Linux adds a child's time to its parent's only if the parent waits for it.
        as_seen_s = sum(self._own_ticks.values()) / _TICKS_PER_S
        self.used_s = max(self.used_s, as_seen_s, reaped.ru_utime + reaped.ru_stime + ticks / _TICKS_PER_S)
        is_due = time.monotonic() - self._measured >= _WAITS_INTERVAL_S
        return round(self._newly_lost_s(pids) * 1000) if is_due else 0

    def _newly_lost_s(self, pids: Sequence[int]) -> float:
        """This process's other threads carry the program's connections, and its main thread has started it."""
        ours, now, before = os.getpid(), time.monotonic(), self._waits_ns
        self._waits_ns = {thread: wait for pid in (ours, *pids) for thread, wait in _waits_ns(pid).items()}
        main_s = self._waits_ns.pop(str(ours), 0) / 1e9
        waited_s = sum(max(0, wait - before.get(thread, 0)) for thread, wait in self._waits_ns.items()) / 1e9
        if not self._measured:
            self._measured, waited_s = now - main_s, waited_s + main_s
        # Threads may wait side by side, but no more is lost than has passed. A wait shows only once it is over.
        self._room_s, self._measured = self._room_s + now - self._measured, now
        lost_s = min(waited_s, self._room_s, self._most_lost_s - self._lost_s)
        self._room_s, self._lost_s = self._room_s - lost_s, self._lost_s + lost_s
        return max(0, lost_s)


def _waits_ns(pid: int) -> dict[str, int]:
    waits = {}
    with suppress(OSError):
        for thread in os.listdir(f"/proc/{pid}/task"):  # noqa: PTH208
            if fields := _read(f"/proc/{pid}/task/{thread}/schedstat").split():
                waits[thread] = int(fields[1])
    return waits


def _read(path: str) -> bytes:
    try:
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123
            return file.read(4096)
    except OSError:
        return b""
