"""Trying again without keeping a processor busy."""

from collections.abc import Iterator


def pauses(first_s: float, longest_s: float) -> Iterator[float]:
    pause = first_s
    while True:
        yield pause
        pause = min(2 * pause, longest_s)
