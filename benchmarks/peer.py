"""An estimate of the simulator gamescomputersplay/monopoly on this machine, now."""

import json
import random
import statistics
import subprocess
import sys
import time
from pathlib import Path

# Turns of the peer for each step of the loop below. docs/performance.md says where it comes from.
_TURNS_PER_STEP = 0.092
_STEPS = 300_000


def peer_turns_per_cpu_second(yardstick: Path | None) -> float:
    """`yardstick` is a script that prints a better estimate, as JSON under the key gamescomputersplay."""
    if yardstick:
        return float(json.loads(subprocess.check_output([sys.executable, yardstick]))["gamescomputersplay"])
    return _TURNS_PER_STEP * statistics.median(_steps_per_cpu_second() for _ in range(3))


def _steps_per_cpu_second() -> float:
    """Dice, look-ups and short sums: the kind of work that a plain Python simulator does."""
    luck, visits, place = random.Random(0), dict.fromkeys(range(40), 0), 0
    began = time.process_time()
    for _ in range(_STEPS):
        place = (place + luck.randrange(1, 7) + luck.randrange(1, 7)) % 40
        visits[place] = sum(visits[near % 40] for near in range(place, place + 6)) % 1000
    return _STEPS / (time.process_time() - began)
