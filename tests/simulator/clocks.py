"""Each machine's wall clock and steady clock."""

from collections import Counter

from tests.simulator.loop import current_process

_EPOCH_MS = 1_800_000_000_000
# No two machines' steady clocks agree.
_BOOTED_MS = {"": 0, "a": 0, "b": 7_200_000, "c": 10**10}


class Clocks:
    """Stands in for the module `time`, and answers for the machine whose process is running. Clients' are right."""

    def __init__(self, loop):
        self._loop = loop
        self.skews_ms, self.steps_ms = Counter(), Counter()

    def true_ms(self):
        return _EPOCH_MS + int(self._loop.time() * 1000)

    def time_ns(self):
        address = _address()
        return (self.true_ms() + self.skews_ms[address] + self.steps_ms[address]) * 1_000_000

    def monotonic_ns(self):
        return (_BOOTED_MS[_address()] + int(self._loop.time() * 1000)) * 1_000_000


def _address():
    process = current_process()
    return process.address if process else ""
