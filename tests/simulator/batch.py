"""Many seeds, and what happened in them all."""

from collections import Counter
from dataclasses import replace

from rentier.platform.process_pool import ProcessPool
from tests.simulator.faults import Fault
from tests.simulator.run import simulate


def results_of(seeds, jobs=1):
    return ProcessPool(_without_trace, jobs).map(seeds)


def _without_trace(seed):
    return replace(simulate(seed), trace=[])


class Tally:
    def __init__(self, results=()):
        self.seeds, self.failed, self.faults, self.played = 0, [], Counter(), Counter()
        self.cpu_s = self.virtual_s = 0
        for result in results:
            self.add(result)

    def add(self, result):
        self.seeds += 1
        self.failed += [result] if result.findings else []
        self.faults += result.faults
        self.played += result.played
        self.cpu_s += result.cpu_s
        self.virtual_s += result.virtual_s

    def __str__(self):
        failed = " ".join(str(result.seed) for result in self.failed) or "none"
        cost = f"{self.cpu_s / self.seeds:.2f} CPU-seconds and {self.virtual_s / self.seeds:.0f} simulated seconds"
        lines = ["Played:", *(f"{count:>10,}  {what}" for what, count in sorted(self.played.items()))]
        lines += ["Faults that fired:", *(f"{self.faults[fault]:>10,}  {fault}" for fault in Fault)]
        return "\n".join([*lines, f"Seeds run: {self.seeds:,}, at {cost} each. Failed: {failed}."])
