"""The option --clock."""

import re

from rentier.domain.time_controls import whole_clock
from rentier.errors import InputError
from rentier.runner.start_limiter import SECONDS_EACH
from rentier.v1.game_pb2 import Clock

_FIGURES = {"decision": "decision_ms", "bank": "bank_ms", "no-show": "no_show_ms"}
_MOST_MS = 2**32 - 1


def read_clock(text: str, programs: int) -> Clock:
    """A preset, and then any figures in seconds, as in `bots,decision=0.5`."""
    parts = [part.strip() for part in text.split(",")]
    given = Clock(preset="" if "=" in parts[0] else parts.pop(0))
    for part in parts:
        figure = re.fullmatch(r"([a-z-]+)=([0-9]{1,9}(?:\.[0-9]+)?)s?", part)
        if figure is None or figure[1] not in _FIGURES:
            raise InputError(
                f"--clock takes a preset and seconds, as in bots,decision=1,bank=20,no-show=30, not {text!r}."
            )
        setattr(given, _FIGURES[figure[1]], min(round(float(figure[2]) * 1000), _MOST_MS))
    clock = whole_clock(given)
    if not given.HasField("no_show_ms"):
        # The deadline runs from a game's start, and the last program may wait this long for its turn to be started.
        clock.no_show_ms += programs * SECONDS_EACH * 1000
    return clock
