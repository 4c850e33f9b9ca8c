"""Keeps an outside issuer's keys at hand, and follows their rotation."""

import asyncio
import logging

from rentier.errors import RentierError, UnavailableError
from rentier.tokens.key_sources import KeySource
from rentier.tokens.public_keys import PublicKey

FRESH_MS = 5 * 60_000
# Anybody can send a token with an unknown key, and must not be able to make the server flood the issuer.
BETWEEN_TRIES_MS = 10_000
# An issuer that is away stops nobody, but a key that it may have withdrawn is not trusted for ever.
USABLE_MS = 24 * 3600_000
_logger = logging.getLogger(__name__)


class KeyCache:
    def __init__(self, source: KeySource) -> None:
        self._source = source
        self._keys: list[PublicKey] = []
        self._loaded_ms = self._tried_ms = -USABLE_MS
        self._loading: asyncio.Task[None] | None = None

    async def current(self, now_ms: int) -> list[PublicKey]:
        """Waits only if there are none to go on with."""
        if now_ms - self._loaded_ms >= USABLE_MS:
            return await self.newest(now_ms)
        if now_ms - self._loaded_ms >= FRESH_MS:
            self._begin_loading(now_ms)
        return self._keys

    async def newest(self, now_ms: int) -> list[PublicKey]:
        self._begin_loading(now_ms)
        if self._loading:
            await asyncio.shield(self._loading)
        if now_ms - self._loaded_ms >= USABLE_MS:
            raise UnavailableError("The keys of the token's issuer cannot be had just now.")
        return self._keys

    def _begin_loading(self, now_ms: int) -> None:
        if not self._loading and abs(now_ms - self._tried_ms) >= BETWEEN_TRIES_MS:
            self._tried_ms = now_ms
            self._loading = asyncio.create_task(self._load(now_ms))

    async def _load(self, now_ms: int) -> None:
        try:
            self._keys, self._loaded_ms = await asyncio.to_thread(self._source), now_ms
        except RentierError as error:
            _logger.warning("The issuer's keys have not been renewed: %s", error)
        finally:
            self._loading = None
