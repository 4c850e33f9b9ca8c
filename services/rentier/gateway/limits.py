"""Sets the size and rate limits for one caller. docs/playing.md states the figures."""

from dataclasses import dataclass

from rentier.errors import LimitError
from rentier.platform.clock import Clock

MOST_ID_CHARS = 64
MOST_ACTIONS_IN_A_FRAME = 1000
MOST_COMMANDS_IN_AN_ACTION = 50
MOST_CURSORS = 1000
MOST_BOTS = 1000
MOST_OPTIONS = 100
# Reading an edition's text holds up other callers, so it counts against the rate of calls.
EDITION_CHARS_PER_CALL = 1000
# One address may be a whole classroom.
REGISTRATIONS_PER_S = 50
# A caller who has been quiet may use this many seconds' worth at once.
_BURST_S = 4


@dataclass(frozen=True, kw_only=True)
class Limits:
    """Each is for one token, or for all of one player's tokens that cover the same events."""

    calls_per_s: int
    actions_per_s: int
    streams: int
    games: int


def require_short(what: str, id_: str) -> None:
    if len(id_) > MOST_ID_CHARS:
        raise LimitError(f"{what} has at most {MOST_ID_CHARS} characters, not {len(id_):,}.", "ID_LIMIT")


class Rate:
    """A token bucket for each holder, kept as the time at which it is full again."""

    def __init__(self, per_s: int, what: str, clock: Clock) -> None:
        self._cost_ms, self._clock = 1000 / per_s, clock
        self._sentence = f"The limit is {per_s:,} {what} a second, and {per_s * _BURST_S:,} at once."
        self._full_at: dict[str, float] = {}

    def take(self, holder: str) -> None:
        now_ms = self._clock()
        full_at = max(self._full_at.get(holder, 0), now_ms) + self._cost_ms
        if full_at > now_ms + _BURST_S * 1000:
            raise LimitError(self._sentence, "RATE_LIMIT")
        self._full_at[holder] = full_at

    def charge(self, holder: str, count: int) -> None:
        """Takes `count` more without refusing, for a request that turns out to be costly."""
        self._full_at[holder] = max(self._full_at.get(holder, 0), self._clock()) + count * self._cost_ms

    def forget_idle(self) -> None:
        now_ms = self._clock()
        self._full_at = {holder: full_at for holder, full_at in self._full_at.items() if full_at > now_ms}
