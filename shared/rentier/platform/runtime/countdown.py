"""Counts down a span on the steady clock, also after a restart, when the log gives only its wall-clock end."""

from rentier.platform.clock import steady_clock

# A process cannot tell how long it was down from a wall clock that is fast, so it leaves at least this much to run.
LEAST_AFTER_RESTART_MS = 3_600_000


class Countdown:
    def __init__(self, span_ms: int) -> None:
        self._end_ms = steady_clock() + span_ms

    @classmethod
    def resumed(cls, span_ms: int, due_ms: int, now_ms: int) -> "Countdown":
        """For one that another process began. Both times are by the wall clock."""
        return cls(min(span_ms, max(due_ms - now_ms, LEAST_AFTER_RESTART_MS)))

    def left_ms(self) -> int:
        return max(0, self._end_ms - steady_clock())
