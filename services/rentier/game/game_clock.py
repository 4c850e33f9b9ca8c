"""The clock that one game reads for its records, its deadlines and its time limit."""

from collections.abc import Iterator
from contextlib import contextmanager

from rentier.platform.clock import LEAST_STEP_MS, Clock, Moment, steady_clock


class GameClock:
    """It starts at the wall clock's time, runs with the steady clock, and never goes back.

    So the difference between two records' times is a true span, and a game resumes and audits whatever the wall clock
    has done. Once that has been set back, the game's time is ahead of it.
    """

    __slots__ = ("_offset_ms", "_steady", "_wall")

    def __init__(self, wall: Clock, steady: Clock = steady_clock) -> None:
        self._wall, self._steady = wall, steady
        self._offset_ms = wall() - steady()

    def __call__(self) -> int:
        return self._steady() + self._offset_ms

    def to_steady(self, time_ms: int) -> int:
        return time_ms - self._offset_ms

    def from_steady(self, steady_ms: int) -> int:
        return steady_ms + self._offset_ms

    def ahead_ms(self) -> int:
        """Of the wall clock. Negative if it is behind, and zero if they agree."""
        ahead_ms = self() - self._wall()
        return ahead_ms if abs(ahead_ms) > LEAST_STEP_MS else 0

    def advance_to(self, time_ms: int) -> None:
        """Unless it is past that already."""
        self._offset_ms = max(self._offset_ms, time_ms - self._steady())

    def catch_up(self) -> int:
        """Advances to the wall clock, if it is behind that. Returns by how much."""
        behind_ms = max(0, -self.ahead_ms())
        self._offset_ms += behind_ms
        return behind_ms

    @contextmanager
    def stopped_at(self, moment: Moment) -> Iterator[None]:
        """Inside, it reads as it did at that earlier moment."""
        running = self._wall, self._steady
        self._wall, self._steady = (lambda: moment.wall_ms), (lambda: moment.steady_ms)
        try:
            yield
        finally:
            self._wall, self._steady = running
