"""Steps of random play in the PettingZoo environment, beside those in PettingZoo's own Connect Four."""

import argparse
import sys
import time
from collections.abc import Iterator
from random import Random
from typing import Any

import pettingzoo

from benchmarks.figures import Figure, report
from rentier.env import env

_SLICES = 10


def _steps(environment: Any) -> Iterator[None]:
    """The usual loop, with a new game after each. Only an agent's action counts as a step."""
    random = Random(1)
    while True:
        environment.reset(seed=random.getrandbits(32))
        for _ in environment.agent_iter():
            observation, _, terminated, truncated, _ = environment.last()
            if terminated or truncated:
                environment.step(None)
                continue
            legal = observation["action_mask"].nonzero()[0]
            environment.step(int(legal[int(random.random() * len(legal))]))
            yield


def _figures(steps: int) -> Iterator[Figure]:
    """The environments take turns, so that a change in the machine's load touches all of them."""
    players = {
        "Connect Four": _steps(pettingzoo.make("aec", "classic/connect_four_v3")),
        "rentier": _steps(env()),
        "rentier without offers": _steps(env(offers=False)),
    }
    cpu_s = dict.fromkeys(players, 0.0)
    for _ in range(_SLICES):
        for name, player in players.items():
            began = time.process_time()
            for _ in range(steps // _SLICES):
                next(player)
            cpu_s[name] += time.process_time() - began
    for name in players:
        yield Figure(f"{name}: steps per CPU-second", steps // _SLICES * _SLICES / cpu_s[name])
    for name in list(players)[1:]:
        yield Figure(f"{name}: times Connect Four", cpu_s["Connect Four"] / cpu_s[name], least=1)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.environment", description=__doc__)
    parser.add_argument("--steps", type=int, default=100_000, help="in each environment")
    steps = parser.parse_args().steps
    if steps < _SLICES:
        parser.error(f"--steps must be at least {_SLICES}")
    return report(_figures(steps))


if __name__ == "__main__":
    sys.exit(main())
