"""Caches an outside issuer's keys, and reloads them to follow their rotation."""

import asyncio
import logging
import math

from rentier.errors import RentierError, UnavailableError
from rentier.platform.clock import steady_clock
from rentier.platform.tokens.key_sources import KeySource
from rentier.platform.tokens.public_keys import PublicKey

FRESH_MS = 5 * 60_000
# Anybody can send a token with an unknown key, and must not be able to make the server flood the issuer.
BETWEEN_TRIES_MS = 10_000
# An issuer that is down stops nobody, but a key that it may have withdrawn is not trusted for ever.
USABLE_MS = 24 * 3600_000
_logger = logging.getLogger(__name__)


class KeyCache:
    def __init__(self, source: KeySource) -> None:
        self._source = source
        self._keys: list[PublicKey] = []
        self._loaded_ms = self._tried_ms = -math.inf
        self._loading: asyncio.Task[None] | None = None
        self.tries = 0
        self._loaded_try = 0

    async def current(self) -> list[PublicKey]:
        """Waits for a reload only if the cached keys are too old to use."""
        age_ms = steady_clock() - self._loaded_ms
        if age_ms >= USABLE_MS:
            return await self.newest()
        if age_ms >= FRESH_MS:
            self._begin_loading()
        return self._keys

    async def newest(self) -> list[PublicKey]:
        self._begin_loading()
        if self._loading:
            await asyncio.shield(self._loading)
        if steady_clock() - self._loaded_ms >= USABLE_MS:
            raise UnavailableError("The keys of the token's issuer cannot be had just now.")
        return self._keys

    def was_loaded_after(self, tries: int) -> bool:
        """Whether the keys come from a fetch that began after `self.tries` had this value."""
        return self._loaded_try > tries

    def _begin_loading(self) -> None:
        if not self._loading and steady_clock() - self._tried_ms >= BETWEEN_TRIES_MS:
            self._tried_ms, self.tries = steady_clock(), self.tries + 1
            self._loading = asyncio.create_task(self._load())

    async def _load(self) -> None:
        try:
            self._keys = await asyncio.to_thread(self._source)
            self._loaded_ms, self._loaded_try = self._tried_ms, self.tries
        except RentierError as error:
            _logger.warning("The issuer's keys have not been renewed: %s", error)
        finally:
            self._loading = None
