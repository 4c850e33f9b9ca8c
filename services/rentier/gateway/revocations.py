"""Keeps a gateway's copy of the revocations up to date, so that checking a token costs no call."""

import asyncio
import logging
from functools import partial
from typing import Protocol

from rentier.platform.retry import Retry
from rentier.platform.tokens import Identity
from rentier.platform.tokens.revoked import RevocationSet
from rentier.v1.account_service_pb2 import ListRevocationsRequest, ListRevocationsResponse, Revocation

_logger = logging.getLogger(__name__)


class RevocationSource(Protocol):
    async def list_revocations(self, request: ListRevocationsRequest) -> ListRevocationsResponse: ...


class Revocations:
    """While the account service is down nothing can be revoked, so the copy stays correct."""

    def __init__(self, account: RevocationSource) -> None:
        self._account, self._revoked = account, RevocationSet()
        self._loaded = asyncio.Event()
        self._after_ms = 0

    async def run(self) -> None:
        warn = partial(_logger.warning, "The revocations cannot be fetched, and will be tried again: %s")
        while True:
            # A change of the partition's owner takes a moment, and is not worth a warning.
            retry = Retry(0.02, 1, when=lambda _: True, warn=warn, quiet_s=1)
            await retry.call(lambda: self.catch_up(wait=self._loaded.is_set()))

    async def ready(self) -> None:
        await self._loaded.wait()

    def is_revoked(self, identity: Identity) -> bool:
        return self._revoked.ends(identity)

    def codes_withdrawn(self, event_id: str) -> int:
        return self._revoked.codes_withdrawn(event_id)

    def note(self, revocation: Revocation) -> None:
        """Adds a revocation that was made through this gateway, so that it counts here at once."""
        self._revoked.add(revocation)

    async def catch_up(self, wait: bool = False) -> None:
        """Afterwards, all that was revoked before the call is known here."""
        while True:
            page = await self._account.list_revocations(ListRevocationsRequest(after_ms=self._after_ms, wait=wait))
            for revocation in page.revocations:
                self._revoked.add(revocation)
                self._after_ms = max(self._after_ms, revocation.made_ms)
                if revocation.expired_ms:
                    for spent in self._revoked.spent(revocation.expired_ms):
                        self._revoked.forget(spent)
            if not page.more:
                break
        self._loaded.set()
