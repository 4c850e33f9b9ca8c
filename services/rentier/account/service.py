"""Implements the RPCs of the account service."""

from collections.abc import AsyncIterator, Callable
from contextlib import aclosing, asynccontextmanager

from rentier.account.handler import AccountHandler
from rentier.account.store import PARTITION_KEY, AccountStore
from rentier.platform.clock import Clock
from rentier.platform.log import ACCOUNTS, Log, Partition
from rentier.platform.paging import MOST_LINES
from rentier.platform.runtime.lease import PartitionLease
from rentier.platform.runtime.progress import Streams
from rentier.platform.runtime.writer import Writer, WriterConfig
from rentier.platform.tokens import Identity, Tokens
from rentier.platform.waits import wait_at_most
from rentier.v1 import account_service_pb2 as api
from rentier.v1.identity_pb2 import IssueTokenRequest, IssueTokenResponse, ListTokensRequest, ListTokensResponse

# Well inside a call's deadline.
_WAIT_S = 1.5


class AccountService:
    projectors = ()

    def __init__(self, log: Log, clock: Clock, tokens: Tokens, random_bytes: Callable[[int], bytes]) -> None:
        async def set_up(lease: PartitionLease, _: dict[Partition, Streams]) -> AccountHandler:
            store = AccountStore(lease)
            handler = AccountHandler(lease, store, await store.load(log), tokens.secret_id, clock, random_bytes)
            if lease.owns(PARTITION_KEY):
                lease.spawn(_end_when_replaced(log, lease))
            return handler

        self._clock, self._tokens = clock, tokens
        self._writer = Writer(log, WriterConfig(writes=ACCOUNTS, remembers=[], set_up=set_up))
        self.writers = [self._writer]

    async def issue_token(self, request: IssueTokenRequest) -> IssueTokenResponse:
        async with self._handler() as handler:
            who = handler.issue(request)
        return IssueTokenResponse(token=self._tokens.sign(who), grant=who.grant())

    async def delegate_token(self, request: api.DelegateTokenRequest) -> api.DelegateTokenResponse:
        async with self._handler() as handler:
            who = handler.issue(request.wanted, Identity.of(request.issuer))
        return api.DelegateTokenResponse(token=self._tokens.sign(who), grant=who.grant())

    async def issue_links(self, request: api.IssueLinksRequest) -> api.IssueLinksResponse:
        async with self._handler() as handler:
            links = handler.issue_links(request)
        return api.IssueLinksResponse(tokens=map(self._tokens.sign, links))

    async def renew(self, request: api.RenewRequest) -> api.RenewResponse:
        async with self._handler() as handler:
            who = handler.renew(Identity.of(request.claims))
        return api.RenewResponse(token=self._tokens.sign(who), grant=who.grant())

    async def note_tokens(self, request: api.NoteTokensRequest) -> api.NoteTokensResponse:
        async with self._handler() as handler:
            for claims in request.tokens:
                handler.note(Identity.of(claims))
        return api.NoteTokensResponse()

    async def list_tokens(self, request: ListTokensRequest) -> ListTokensResponse:
        async with self._handler() as handler:
            return handler.list_tokens(request)

    async def withdraw_code(self, request: api.WithdrawCodeRequest) -> api.WithdrawCodeResponse:
        async with self._handler() as handler:
            return api.WithdrawCodeResponse(revocation=handler.withdraw_code(request))

    async def register_player(self, request: api.RegisterPlayerRequest) -> api.RegisterPlayerResponse:
        async with self._handler() as handler:
            who = handler.register(request.player)
        return api.RegisterPlayerResponse(token=self._tokens.sign(who), grant=who.grant())

    async def list_players(self, request: api.ListPlayersRequest) -> api.ListPlayersResponse:
        async with self._handler() as handler:
            found = handler.players.after(request.page_token, request.event_id)
        size = min(request.page_size or MOST_LINES, MOST_LINES)
        last_id = found[size - 1].player_id if found[size:] else ""
        return api.ListPlayersResponse(players=found[:size], next_page_token=last_id)

    async def revoke(self, request: api.RevokeRequest) -> api.RevokeResponse:
        async with self._handler() as handler:
            return handler.revoke(request)

    async def list_revocations(self, request: api.ListRevocationsRequest) -> api.ListRevocationsResponse:
        handler = await self._writer.handler_for(PARTITION_KEY)
        if request.wait and not handler.revoked.after(request.after_ms):
            await wait_at_most(_WAIT_S, handler.revocation_added.wait())
        found = handler.revoked.after(request.after_ms)
        await handler.lease.confirm_ownership()
        more = len(found) > MOST_LINES
        return api.ListRevocationsResponse(revocations=found[:MOST_LINES], more=more, now_ms=self._clock())

    async def erase(self, request: api.EraseRequest) -> api.EraseResponse:
        async with self._handler() as handler:
            return handler.erase(request)

    async def save_webhook(self, request: api.SaveWebhookRequest) -> api.SaveWebhookResponse:
        async with self._handler() as handler:
            return api.SaveWebhookResponse(webhook=handler.save_webhook(request.webhook, Identity.of(request.maker)))

    async def find_webhooks(self, request: api.FindWebhooksRequest) -> api.FindWebhooksResponse:
        async with self._handler() as handler:
            return api.FindWebhooksResponse(webhooks=handler.webhooks.in_force(request.owner))

    async def drop_webhook(self, request: api.DropWebhookRequest) -> api.DropWebhookResponse:
        async with self._handler() as handler:
            handler.webhooks.drop(request.webhook_id)
        return api.DropWebhookResponse()

    @asynccontextmanager
    async def _handler(self) -> AsyncIterator[AccountHandler]:
        """On exit, also after a refusal, confirms that all is durable and that this instance still owns it."""
        handler = await self._writer.handler_for(PARTITION_KEY)
        try:
            yield handler
        finally:
            await handler.lease.confirm_ownership()


async def _end_when_replaced(log: Log, lease: PartitionLease) -> None:
    """Another owner's first write ends this one's long polls, so that their gateways ask the new owner at once."""
    async with aclosing(log.follow({lease.partition: await log.end(lease.partition)})) as pages:
        async for _ in pages:
            await lease.confirm_ownership()
