"""Waiting between attempts, and giving up."""

import logging
import random
import time
from threading import Event

from rentier.client.failures import will_pass
from rentier.errors import RentierError

_FIRST_PAUSE_S = 0.05
# After an outage a server gives its players five seconds to come back.
_LONGEST_PAUSE_S = 0.5
_QUIET_S = 2
_logger = logging.getLogger(__package__)


class RetryDeadline:
    """For one call or stream. `closed` cuts a pause short."""

    def __init__(self, limit_s: float, closed: Event) -> None:
        self._limit_s, self._closed = limit_s, closed
        self._since: float | None = None
        self._pause_s, self._warned = _FIRST_PAUSE_S, False

    def bear(self, error: RentierError) -> None:
        """Returns when it is time for another attempt, or raises."""
        if not will_pass(error) or self._closed.is_set():
            raise error
        now = time.monotonic()
        self._since = now if self._since is None else self._since
        if now - self._since >= self._limit_s:
            raise type(error)(f"{error} Gave up after {self._limit_s:g} seconds.", error.reason)
        if now - self._since > _QUIET_S and not self._warned:
            _logger.warning("%s Trying again for up to %g seconds.", error, self._limit_s)
            self._warned = True
        # Not the module's own generator, which a bot may have seeded.
        self._closed.wait(self._pause_s * random.SystemRandom().uniform(0.5, 1))
        self._pause_s = min(2 * self._pause_s, _LONGEST_PAUSE_S)

    def restore(self) -> None:
        if self._warned:
            _logger.warning("The server answers again.")
        self._since, self._pause_s, self._warned = None, _FIRST_PAUSE_S, False
