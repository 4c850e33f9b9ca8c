"""Reports untraced tokens in use to the account service, which lists them and prolongs their webhooks."""

import asyncio
from itertools import islice

from rentier.errors import RentierError
from rentier.platform.peers import Accounts
from rentier.platform.tokens import Identity
from rentier.v1.account_service_pb2 import NoteTokensRequest

_MOST_REMEMBERED = 100_000
_MOST_IN_A_CALL = 500
_OUTAGE_PAUSE_S = 1


class TokenReports:
    """No call waits for a report."""

    def __init__(self, account: Accounts) -> None:
        self._account = account
        self._expiries_ms: dict[str, int] = {}
        self._waiting: dict[str, Identity] = {}
        self._due = asyncio.Event()

    def note_use(self, who: Identity) -> None:
        is_news = who.untraced and self._expiries_ms.get(who.token_id, 0) < who.expires_ms
        if is_news and len(self._waiting) < _MOST_REMEMBERED:
            if len(self._expiries_ms) >= _MOST_REMEMBERED:
                self._expiries_ms.clear()
            self._expiries_ms[who.token_id], self._waiting[who.token_id] = who.expires_ms, who
            self._due.set()

    async def run(self) -> None:
        while await self._due.wait():
            batch = [self._waiting.pop(id_) for id_ in list(islice(self._waiting, _MOST_IN_A_CALL))]
            try:
                await self._account.note_tokens(NoteTokensRequest(tokens=[who.claims() for who in batch]))
            except RentierError:
                self._waiting = {who.token_id: who for who in batch} | self._waiting
                await asyncio.sleep(_OUTAGE_PAUSE_S)
            if not self._waiting:
                self._due.clear()
