"""Tracks an outage for one game: when its clocks stopped, how much of that is logged, and the time to reconnect."""

from rentier.game.game_clock import GameClock
from rentier.game.heartbeat import Heartbeat
from rentier.game.timing import Timing
from rentier.rules.commands import HOST
from rentier.v1.game_pb2 import REMARK_KIND_OUTAGE, Remark

# By default gRPC waits less than an outage has lasted before it connects again, and at most 120 s and a fifth.
_LONGEST_BACKOFF_MS = 150_000


class OutageTracker:
    """Its times are by the game's clock."""

    __slots__ = ("_clock", "_logged_until_ms", "_timing", "began_ms", "heartbeat", "reconnect_by_ms")

    def __init__(self, heartbeat: Heartbeat, clock: GameClock, timing: Timing) -> None:
        self.heartbeat, self._clock, self._timing = heartbeat, clock, timing
        self.began_ms = 0  # zero while there is no outage
        self.reconnect_by_ms = self._logged_until_ms = 0

    def chargeable_until(self, now_ms: int) -> int:
        in_an_outage = self.heartbeat.has_stopped(self._clock.to_steady(now_ms))
        return self._clock.from_steady(self.heartbeat.last_ms) if in_an_outage else now_ms

    def detect(self, now_ms: int) -> None:
        """Before a record hides when it began: players can be back, and be logged, just before it is seen to end."""
        if not self.began_ms and self.heartbeat.has_stopped(self._clock.to_steady(now_ms)):
            self.began_ms = max(self._clock.from_steady(self.heartbeat.last_ms), self._timing.last_record_ms)

    def unlogged_ms(self, now_ms: int) -> int:
        self.detect(now_ms)
        if not self.began_ms or self._timing.paused_ms:
            return 0
        return now_ms - max(self.began_ms, self._logged_until_ms)

    def take_remark(self, now_ms: int) -> Remark:
        """The remark for as much of it as no record has yet."""
        span_ms, self._logged_until_ms = max(0, now_ms - max(self.began_ms, self._logged_until_ms)), now_ms
        return Remark(kind=REMARK_KIND_OUTAGE, seat=HOST, time_ms=now_ms, span_ms=span_ms)

    def take_last_remark(self, now_ms: int, step_ms: int) -> Remark | None:
        """None unless clocks were held up. The game's clock has just stepped by `step_ms` to `now_ms`."""
        if not (self.began_ms or step_ms) or self._timing.paused_ms:
            return None
        self.began_ms = self.began_ms or now_ms - step_ms
        self.reconnect_by_ms = now_ms + min(max(0, now_ms - self.began_ms), _LONGEST_BACKOFF_MS)
        return self.take_remark(now_ms)

    def clear(self) -> None:
        """Call it once the remark is logged, as writing that record detects the outage again."""
        self.began_ms = 0
