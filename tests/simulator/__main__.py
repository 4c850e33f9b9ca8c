"""Runs the real services under simulated faults. docs/simulator.md says what is checked."""

import argparse
import sys

from tests.simulator.batch import Tally, results_of
from tests.simulator.run import simulate

_PROGRESS_SEEDS = 500


def seeds_in(text):
    first, _, last = text.partition("-")
    if not (seeds := range(int(first), int(last or first) + 1)):
        raise ValueError(text)
    return seeds


def run_batch(seeds, jobs):
    tally = Tally()
    for result in results_of(seeds, jobs):
        tally.add(result)
        if result.findings:
            print(result, flush=True)
        if tally.seeds % _PROGRESS_SEEDS == 0:
            print(f"{tally.seeds:,} of {len(seeds):,} seeds run, {len(tally.failed)} failed.", flush=True)
    print(tally)
    return bool(tally.failed)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.simulator", description=__doc__)
    which = parser.add_mutually_exclusive_group(required=True)
    which.add_argument("--seed", type=int, help="one seed, with its trace")
    which.add_argument("--seeds", type=seeds_in, metavar="FIRST-LAST")
    parser.add_argument("--jobs", type=int, default=1, help="how many processes share the seeds")
    arguments = parser.parse_args()
    if arguments.jobs < 1:
        parser.error("--jobs must be at least 1")
    if arguments.seeds:
        return run_batch(arguments.seeds, arguments.jobs)
    result = simulate(arguments.seed)
    print(*result.trace, f"SHA-256 of the log and the trace: {result.digest}", result, sep="\n")
    return bool(result.findings)


if __name__ == "__main__":
    sys.exit(main())
