"""One round of training: plays games with the present weights, fits new ones to them, and writes those."""

import inspect
from argparse import ArgumentParser
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from rentier.bots.expert import weights
from rentier.platform.process_pool import ProcessPool, every_core
from training.expert.fit import fit
from training.expert.games import play


def source_of(fitted: Mapping[str, float]) -> str:
    lines = "".join(f'    "{name}": {weight},\n' for name, weight in fitted.items())
    return f'"""Written by `python -m training.expert`."""\n\nWEIGHTS: dict[str, float] = {{\n{lines}}}\n'


def _main() -> None:
    parser = ArgumentParser(prog="python -m training.expert", description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=every_core())
    parser.add_argument("--out", type=Path, default=inspect.getfile(weights), help="by default, the bot's own file")
    options = parser.parse_args()
    if min(options.games, options.jobs) < 1:
        parser.error("--games and --jobs must be at least 1")
    seeds = (f"{options.seed}/{number}" for number in range(options.games))
    fitted = fit(list(ProcessPool(partial(play, weights=weights.WEIGHTS), options.jobs).map(seeds)))
    options.out.write_text(source_of(fitted))
    for name, weight in fitted.items():
        print(f"{name:20}{weights.WEIGHTS[name]:8.3f} ->{weight:7.3f}")
    print(f"Wrote {options.out}.")


if __name__ == "__main__":
    _main()
