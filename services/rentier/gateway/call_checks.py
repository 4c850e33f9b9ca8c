"""Checks each call's token, role and limits, and ends a stream when its token expires or is revoked."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager

from rentier.errors import ForbiddenError, LimitError, UnauthenticatedError, UnavailableError
from rentier.gateway.limits import REGISTRATIONS_PER_S, Limits, Rate
from rentier.gateway.revocations import Revocations
from rentier.gateway.token_reports import TokenReports
from rentier.platform.clock import Clock, steady_clock
from rentier.platform.metrics import OPEN_STREAMS
from rentier.platform.tokens import Identity, Tokens
from rentier.platform.tokens.identity import ROLE_NAMES
from rentier.v1.identity_pb2 import Role

_SWEEP_S = 1
_READY_S = 5


class AdmissionControl:
    def __init__(
        self, tokens: Tokens, revocations: Revocations, reports: TokenReports, limits: Limits, clock: Clock
    ) -> None:
        self.calls = Rate(limits.calls_per_s, "calls", steady_clock)
        self.actions = Rate(limits.actions_per_s, "actions", steady_clock)
        self.registrations = Rate(REGISTRATIONS_PER_S, "registrations from one address", steady_clock)
        self._tokens, self._revocations, self._limits, self._clock = tokens, revocations, limits, clock
        self._reports = reports
        self._streams: dict[asyncio.Timeout, Identity] = {}
        self._streams_by_holder: Counter[str] = Counter()
        OPEN_STREAMS.set_function(lambda: len(self._streams))

    async def identify(self, token: str, roles: Collection[Role]) -> Identity:
        if not token:
            raise UnauthenticatedError("The call needs the header `authorization: Bearer TOKEN`.", "TOKEN_MISSING")
        who = await self._tokens.verify(token)
        try:
            async with asyncio.timeout(_READY_S):
                await self._revocations.ready()
        except TimeoutError:
            raise UnavailableError("The account service has not said which tokens are revoked.") from None
        if refusal := self._refusal_of(who):
            raise refusal
        self._reports.note_use(who)
        if who.role not in roles:
            wanted = " or ".join(ROLE_NAMES[role] for role in roles)
            raise ForbiddenError(f"This call is for the role {wanted}, and the token's is {ROLE_NAMES[who.role]}.")
        return who

    @asynccontextmanager
    async def stream(self, who: Identity) -> AsyncIterator[None]:
        if self._streams_by_holder[who.holder] >= self._limits.streams:
            raise LimitError(f"The limit is {self._limits.streams} open streams for a token.", "STREAM_LIMIT")
        self._streams_by_holder[who.holder] += 1
        life = asyncio.timeout(None)
        try:
            async with life:
                self._streams[life] = who
                yield
        except TimeoutError:
            if life.expired() and (refusal := self._refusal_of(who)):
                raise refusal from None
            raise
        finally:
            del self._streams[life]
            self._streams_by_holder[who.holder] -= 1
            if not self._streams_by_holder[who.holder]:
                del self._streams_by_holder[who.holder]

    async def run(self) -> None:
        while True:
            await asyncio.sleep(_SWEEP_S)
            for life, who in self._streams.items():
                if life.when() is None and self._refusal_of(who):
                    life.reschedule(0)
            for rate in (self.calls, self.actions, self.registrations):
                rate.forget_idle()

    def _refusal_of(self, who: Identity) -> UnauthenticatedError | None:
        if who.expires_ms <= self._clock():
            return UnauthenticatedError("The token has expired.", "TOKEN_EXPIRED")
        if self._revocations.ends(who):
            return UnauthenticatedError("The token has been revoked.", "TOKEN_REVOKED")
        return None
