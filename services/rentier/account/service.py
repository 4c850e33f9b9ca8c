"""The account service, as others see it."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from rentier.account.desk import AccountDesk
from rentier.account.shelf import HOME, Shelf
from rentier.log import ACCOUNTS, Log, Partition
from rentier.runtime.clock import Clock
from rentier.runtime.paging import MOST_LINES
from rentier.runtime.progress import Streams
from rentier.runtime.tenure import Tenure
from rentier.runtime.writer import Role, Writer
from rentier.tokens import Tokens
from rentier.v1 import account_service_pb2 as api
from rentier.v1.identity_pb2 import IssueTokenRequest, IssueTokenResponse

# Well inside a call's deadline.
_WAIT_S = 1.5


class AccountService:
    projectors = ()

    def __init__(self, log: Log, clock: Clock, tokens: Tokens, random_bytes: Callable[[int], bytes]) -> None:
        async def set_up(tenure: Tenure, _: dict[Partition, Streams]) -> AccountDesk:
            shelf = Shelf(tenure)
            return AccountDesk(tenure, shelf, await shelf.load(log), clock, random_bytes)

        self._clock, self._tokens = clock, tokens
        self._writer = Writer(log, Role(writes=ACCOUNTS, remembers=[], set_up=set_up))
        self.writers = [self._writer]

    async def issue_token(self, request: IssueTokenRequest) -> IssueTokenResponse:
        async with self._desk() as desk:
            who = desk.issue(request)
        return IssueTokenResponse(token=self._tokens.sign(who), grant=who.grant())

    async def register_player(self, request: api.RegisterPlayerRequest) -> api.RegisterPlayerResponse:
        async with self._desk() as desk:
            who = desk.register(request.player)
        return api.RegisterPlayerResponse(token=self._tokens.sign(who), grant=who.grant())

    async def list_players(self, request: api.ListPlayersRequest) -> api.ListPlayersResponse:
        async with self._desk() as desk:
            found = desk.players.after(request.page_token, request.event_id)
        size = min(request.page_size or MOST_LINES, MOST_LINES)
        last_id = found[size - 1].player_id if found[size:] else ""
        return api.ListPlayersResponse(players=found[:size], next_page_token=last_id)

    async def revoke(self, request: api.RevokeRequest) -> api.RevokeResponse:
        async with self._desk() as desk:
            return api.RevokeResponse(revocation=desk.revoke(request))

    async def list_revocations(self, request: api.ListRevocationsRequest) -> api.ListRevocationsResponse:
        desk = await self._writer.desk_for(HOME)
        if request.wait and not desk.revoked.after(request.after_ms):
            with suppress(TimeoutError):
                async with asyncio.timeout(_WAIT_S):
                    await desk.news.wait()
        found = desk.revoked.after(request.after_ms)
        await desk.tenure.durable()  # a gateway keeps asking, so it is soon told of any that are missing
        more = len(found) > MOST_LINES
        return api.ListRevocationsResponse(revocations=found[:MOST_LINES], more=more, now_ms=self._clock())

    async def erase(self, request: api.EraseRequest) -> api.EraseResponse:
        async with self._desk() as desk:
            return desk.erase(request)

    async def save_webhook(self, request: api.SaveWebhookRequest) -> api.SaveWebhookResponse:
        async with self._desk() as desk:
            return api.SaveWebhookResponse(webhook=desk.webhooks.save(request.webhook))

    async def find_webhooks(self, request: api.FindWebhooksRequest) -> api.FindWebhooksResponse:
        async with self._desk() as desk:
            return api.FindWebhooksResponse(webhooks=desk.webhooks.of(request.owner))

    async def drop_webhook(self, request: api.DropWebhookRequest) -> api.DropWebhookResponse:
        async with self._desk() as desk:
            desk.webhooks.drop(request.webhook_id)
        return api.DropWebhookResponse()

    @asynccontextmanager
    async def _desk(self) -> AsyncIterator[AccountDesk]:
        """Whatever was seen or done inside is vouched for when this ends, and so is a refusal."""
        desk = await self._writer.desk_for(HOME)
        try:
            yield desk
        finally:
            await desk.tenure.vouched()
