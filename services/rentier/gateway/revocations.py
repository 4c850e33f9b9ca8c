"""Keeps a gateway's copy of the revocations up to date, so that checking a token costs no call."""

import asyncio
import logging
from functools import partial

from rentier.platform.peers import Accounts
from rentier.platform.retry import Retry
from rentier.platform.tokens.revoked import RevocationSet
from rentier.v1.account_service_pb2 import ListRevocationsRequest

_logger = logging.getLogger(__name__)


class Revocations(RevocationSet):
    """While the account service is down nothing can be revoked, so the copy stays correct.

    A revocation that is made through this gateway is given to `add`, so that it counts here at once.
    """

    def __init__(self, account: Accounts) -> None:
        super().__init__()
        self._account = account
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

    async def catch_up(self, wait: bool = False) -> None:
        """Afterwards, all that was revoked before the call is known here."""
        while True:
            page = await self._account.list_revocations(ListRevocationsRequest(after_ms=self._after_ms, wait=wait))
            for revocation in page.revocations:
                self.add(revocation)
                self._after_ms = max(self._after_ms, revocation.made_ms)
                if revocation.expired_ms:
                    for spent in self.spent(revocation.expired_ms):
                        self.forget(spent)
            if not page.more:
                break
        self._loaded.set()
