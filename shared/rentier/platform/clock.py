"""Time. The wall clock names moments, and may be stepped either way. Spans are measured on the steady clock."""

import time
from collections.abc import Callable
from typing import NamedTuple

Clock = Callable[[], int]
"""Milliseconds. A service is handed the wall clock as one."""

# Two clocks that differ by no more than this count as the same.
LEAST_STEP_MS = 1000


def system_clock() -> int:
    """The wall clock, since 1970 UTC: for a time that is stored, shown, or named by a person."""
    return time.time_ns() // 1_000_000


def steady_clock() -> int:
    """For every span. Setting the wall clock does not move it, and a reading means nothing to another process."""
    return time.monotonic_ns() // 1_000_000


class Moment(NamedTuple):
    """What both clocks read at one time."""

    wall_ms: int
    steady_ms: int

    @classmethod
    def now(cls, wall: Clock) -> "Moment":
        return cls(wall(), steady_clock())


class StepDetector:
    """Notices that the wall clock has been set. A machine that has slept looks as if it had been set forward."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._offset_ms = clock() - steady_clock()

    def step_ms(self) -> int:
        """The step since the last one that it reported: negative if backward, and zero if there is none."""
        step_ms = self._clock() - steady_clock() - self._offset_ms
        if abs(step_ms) <= LEAST_STEP_MS:
            return 0
        self._offset_ms += step_ms
        return step_ms
