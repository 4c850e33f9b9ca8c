"""Finds the streams that a handler has not used for a while, so that it can take them out of memory."""

from collections.abc import Iterable

from rentier.platform.clock import steady_clock

IDLE_MS = 120_000


class IdleDetector:
    """A stream is found once it has been unused for between one and two times `IDLE_MS`."""

    def __init__(self) -> None:
        self._used: set[str] = set()
        self._looked_ms = steady_clock()

    def note_use(self, key: str) -> None:
        self._used.add(key)

    def idle_among(self, keys: Iterable[str]) -> list[str]:
        """It may be called often. It looks once in `IDLE_MS`, and finds nothing in between."""
        if (now_ms := steady_clock()) - self._looked_ms < IDLE_MS:
            return []
        used, self._used, self._looked_ms = self._used, set(), now_ms
        return [key for key in keys if key not in used]


def is_far_off(wait_ms: int) -> bool:
    """Whether a stream that is next needed after so long is worth unloading."""
    return wait_ms > IDLE_MS
