"""Trying again after a failure, with pauses that double. Every retry in rentier uses `Retry`."""

import asyncio
import math
import random
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from threading import Event
from typing import TypeVar

from rentier.errors import RentierError, StorageError, UnavailableError
from rentier.platform.console import warn

_T = TypeVar("_T")
_Request = TypeVar("_Request")
_COMMAND_LIMIT_S = 300


@dataclass
class Retry:
    """The pauses and the time limit of one call or loop.

    Errors for which `when` is true are tried again, for `limit_s` from the first of them. The last is then raised,
    with the sentence `gave_up` added. `warn` is called once, at the first failure after `quiet_s`.
    """

    first_s: float
    longest_s: float
    limit_s: float = math.inf
    when: Callable[[RentierError], bool] = lambda error: isinstance(error, StorageError)
    warn: Callable[[RentierError], object] = lambda error: None
    quiet_s: float = 0
    gave_up: str = ""

    def __post_init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        """Call it after a success, so that the next failure counts as the first."""
        self.pause_s, self.has_warned = self.first_s, False
        self._failing_since: float | None = None

    async def call(self, attempt: Callable[[], Awaitable[_T]]) -> _T:
        while True:
            try:
                return await attempt()
            except RentierError as error:
                self.check(error)
            await self.pause()

    def check(self, error: RentierError) -> None:
        """Notes a failure, and raises it unless it is to be tried again."""
        if not self.when(error):
            raise error
        now = time.monotonic()
        if self._failing_since is None:
            self._failing_since = now
        if now - self._failing_since >= self.limit_s:
            raise type(error)(f"{error} {self.gave_up}", error.reason) if self.gave_up else error
        if now - self._failing_since >= self.quiet_s and not self.has_warned:
            self.has_warned = True
            self.warn(error)

    async def pause(self) -> None:
        await asyncio.sleep(self._next_pause_s())

    def wait_after(self, error: RentierError, closed: Event) -> None:
        """`check` and `pause` for a thread. Setting `closed` ends the pause and the retries."""
        if closed.is_set():
            raise error
        self.check(error)
        # The jitter spreads out clients that failed together. A bot may have seeded the module's own generator.
        closed.wait(self._next_pause_s() * random.SystemRandom().uniform(0.5, 1))

    def _next_pause_s(self) -> float:
        pause_s, self.pause_s = self.pause_s, min(2 * self.pause_s, self.longest_s)
        return pause_s


def is_unavailable(error: RentierError) -> bool:
    return isinstance(error, UnavailableError)


def with_retries(call: Callable[[_Request], Awaitable[_T]]) -> Callable[[_Request], Awaitable[_T]]:
    """Makes a call wait out a cluster's outage, for a long command that is already under way."""

    def say_so(error: RentierError) -> None:
        warn(f"{error} Waiting for up to {_COMMAND_LIMIT_S // 60} minutes.")

    return lambda request: Retry(0.5, 0.5, _COMMAND_LIMIT_S, is_unavailable, say_so).call(lambda: call(request))
