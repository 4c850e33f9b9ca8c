"""How long a webhook waits after a failure. It follows the advice of the Standard Webhooks specification."""

from hashlib import sha256

_HOUR_MS = 3_600_000
# A notice's waits double. The first, the longest and their sum are those of the specification's example.
FIRST_RETRY_MS, LONGEST_RETRY_MS, RETRY_SPAN_MS = 5000, 24 * _HOUR_MS, 75 * _HOUR_MS + 35 * 60_000 + 5000
# A receiver that fails is left alone for a pause. That stays short, so that new notices soon find it working again.
FIRST_PAUSE_MS, LONGEST_PAUSE_MS = 1000, 300_000
JITTER = 0.2


def retry_wait_ms(waited_ms: int, asked_ms: int | None) -> int:
    """Before a notice's next try, if it has waited that long in all. `asked_ms` is from the header Retry-After."""
    return min(waited_ms + FIRST_RETRY_MS, LONGEST_RETRY_MS) if asked_ms is None else _within_reason(asked_ms)


def pause_ms(failures: int, asked_ms: int | None) -> int:
    """Before anything is posted to a receiver that has failed so many times in a row."""
    doubled_ms = min(FIRST_PAUSE_MS << min(failures - 1, 32), LONGEST_PAUSE_MS)
    return doubled_ms if asked_ms is None else _within_reason(asked_ms)


def with_jitter(wait_ms: int, seed: str) -> int:
    """Only ever longer. A hash spreads the waits as chance would, and lets the simulator repeat a run."""
    share = int.from_bytes(sha256(seed.encode()).digest()[:4]) / 2**32
    return round(wait_ms * (1 + JITTER * share))


def _within_reason(asked_ms: int) -> int:
    return min(max(asked_ms, FIRST_PAUSE_MS), LONGEST_RETRY_MS)
