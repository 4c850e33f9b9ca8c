"""What the parts of one run share: its randomness, its faults, its trace and what has been found wrong."""

import asyncio
import traceback
from collections import Counter
from contextvars import Context
from random import Random
from typing import NamedTuple

from tests.simulator.clocks import Clocks
from tests.simulator.loop import current_process


class Finding(NamedTuple):
    check: str
    text: str


class World:
    """It is calm until it is given `chances`."""

    def __init__(self, seed, loop):
        self.seed, self.loop, self.clocks = seed, loop, Clocks(loop)
        self.random = self.random_for("timing")
        self.chances, self.counts = {}, Counter()
        self.trace, self.findings = [], []
        self.written_ms = {}  # when each entry was really made
        self.on_write = None
        self._nobodys = Context()

    def random_for(self, purpose):
        """A stream of its own, so that a seed keeps its games and its plan when the product's timing changes."""
        return Random(f"{self.seed} {purpose}")

    def say(self, text):
        process = current_process()
        self.trace.append(f"{self.loop.time():10.6f} {process.name if process else '':<10} {text}")

    def note(self, fault, detail=""):
        self.counts[fault] += 1
        self.say(f"FAULT {fault}: {detail}")

    def strikes(self, fault, detail=""):
        if struck := (chance := self.chances.get(fault)) and self.random.random() < chance:
            self.note(fault, detail)
        return struck

    def find(self, check, text, error=None):
        self.say(f"FOUND {check}: {text}")
        self.findings.append(Finding(check, "\n".join([text, *(traceback.format_exception(error) if error else ())])))

    def note_write(self):
        """The moments around a write are those at which it is worth stopping its process."""
        if self.on_write:
            self.on_write(current_process())

    def latency(self):
        return 0.0002 + 0.004 * self.random.random() ** 3

    def delay(self):
        """Now and then longer than the product's timeouts."""
        return 0.02 + 5 * self.random.random() ** 4

    def later(self, delay_s, callback, *args):
        """It happens outside every process, and so whatever becomes of the caller."""
        return self.loop.call_later(delay_s, callback, *args, context=self._nobodys)

    async def travel(self):
        await asyncio.sleep(self.latency())


def settle(future, outcome):
    """With a result or an error, unless its waiter has gone or has been answered."""
    if future.done():
        return
    if isinstance(outcome, Exception):
        future.set_exception(outcome)
        future.exception()  # a waiter that is cancelled before it wakes has overlooked nothing
    else:
        future.set_result(outcome)
