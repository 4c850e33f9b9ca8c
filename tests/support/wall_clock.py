"""Steps the clocks of the code under test. The machine's own are never set."""

import time

from rentier.platform import clock

MINUTE_MS, HOUR_MS = 60_000, 3_600_000


class SteppedTime:
    """Stands in for the module `time` behind `system_clock` and `steady_clock`. Both run on, unless `frozen`."""

    def __init__(self, monkeypatch, frozen=False):
        self._wall_ms, self._steady_ms = (1_800_000_000_000, 5000) if frozen else (0, 0)
        self._runs = not frozen
        monkeypatch.setattr(clock, "time", self)

    def step(self, span_ms):
        """Sets the wall clock forward, or back if negative."""
        self._wall_ms += span_ms

    def advance(self, span_ms):
        """So much time really passes."""
        self._wall_ms += span_ms
        self._steady_ms += span_ms

    def time_ns(self):
        return time.time_ns() * self._runs + self._wall_ms * 1_000_000

    def monotonic_ns(self):
        return time.monotonic_ns() * self._runs + self._steady_ms * 1_000_000
