"""Detects outages, during which players cannot reach their games and no clock runs.

Two gateways each call a partition's owner twice a second, and are answered only once the log has taken all that was
written. So a gap between their calls shows every kind of outage: of the gateways, of the log, and of this process.
"""

OUTAGE_MS = 1500


class Heartbeat:
    """Its times are by the steady clock."""

    last_ms = -(2**62)  # so long ago that a new owner begins in an outage

    def has_stopped(self, now_ms: int) -> bool:
        return now_ms - self.last_ms > OUTAGE_MS
