"""The notification service's RPCs, its projector and its writer."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial

from rentier.errors import InputError, NotFoundError, UnavailableError
from rentier.notification.cursors import BAD_CURSOR, reaches
from rentier.notification.feed import Feed
from rentier.notification.handler import DeliveryHandler
from rentier.notification.inboxes import Inboxes
from rentier.notification.notices import numbers_of
from rentier.notification.projection import inbox_projection
from rentier.notification.queries import NoticeChanges, by_name
from rentier.notification.sender import SenderContext
from rentier.notification.webhook_client import WebhookClient
from rentier.platform.clock import Clock, system_clock
from rentier.platform.game_cache import GameCache
from rentier.platform.log import ACCOUNTS, DELIVERIES, Log, Partition
from rentier.platform.paging import page_of_list
from rentier.platform.peers import Accounts, Archive
from rentier.platform.runtime.database import Database
from rentier.platform.runtime.lease import PartitionLease
from rentier.platform.runtime.progress import Streams
from rentier.platform.runtime.projector import Projector
from rentier.platform.runtime.writer import Writer, WriterConfig
from rentier.v1 import notification_service_pb2 as api

MOST_NOTICES = 500
# Well inside a call's deadline.
_WAIT_S, _CATCHING_UP_S = 1.5, 2


class NotificationService:
    """Without a webhook client and the accounts, it writes nothing and delivers nothing."""

    def __init__(
        self,
        log: Log,
        database: Database,
        archive: Archive,
        clock: Clock = system_clock,
        webhook_client: WebhookClient | None = None,
        accounts: Accounts | None = None,
    ) -> None:
        self._feeds, self._webhook_client = GameCache(archive, Feed), webhook_client
        self._projector = Projector(log, database, inbox_projection())
        self._inboxes = Inboxes(log, self._projector)
        self.projectors = [self._projector]
        self.writers = (
            [_writer(log, SenderContext(self._inboxes, webhook_client, clock), accounts)]
            if webhook_client and accounts
            else []
        )

    async def get_feed(self, request: api.GetFeedRequest) -> api.GetFeedResponse:
        lines, token = page_of_list((await self._feeds.of(request.game_id)).lines, request)
        return api.GetFeedResponse(lines=map(api.FeedLine.FromString, lines), next_page_token=token)

    async def get_inbox(self, request: api.GetInboxRequest) -> api.GetInboxResponse:
        notices, token = await self._projector.query(partial(by_name, request=request))
        if not notices and not request.page_token:
            raise NotFoundError(f"Nobody called {request.player!r} has entered a tournament here.")
        return api.GetInboxResponse(notices=notices, next_page_token=token)

    async def read_notices(self, request: api.ReadNoticesRequest) -> api.ReadNoticesResponse:
        cursors, most = self._inboxes.cursors, min(request.page_size or MOST_NOTICES, MOST_NOTICES)
        after, as_of = cursors.read(request.cursor), cursors.read(request.as_of) if request.as_of else None
        async with _in_time():
            batch = await self._inboxes.read(request.filter, after, most, as_of)
        if not reaches(batch.places, after):
            raise InputError("The cursor lies beyond the log, which may have been restored from a backup.", BAD_CURSOR)
        notices = [found.notice for found in batch.found]
        return api.ReadNoticesResponse(notices=notices, cursor=cursors.write(batch.places), more=batch.more)

    async def await_notices(self, request: api.AwaitNoticesRequest) -> api.AwaitNoticesResponse:
        inboxes = self._inboxes
        if request.cursor:
            changes = NoticeChanges(inboxes.cursors.read(request.cursor), set())
            with suppress(TimeoutError):
                async with asyncio.timeout(_WAIT_S):
                    changes = await inboxes.next_changes(changes.front)
        else:
            async with _in_time():
                changes = NoticeChanges(await inboxes.present(), None)
        return api.AwaitNoticesResponse(
            cursor=inboxes.cursors.write(changes.front),
            concerned=[api.NoticeFilter(event_id=event, player_id=player) for event, player in changes.concerned or ()],
            everybody=changes.concerned is None,
        )

    async def check_webhook(self, request: api.CheckWebhookRequest) -> api.CheckWebhookResponse:
        numbers_of(request.kinds)
        if self._webhook_client is None:
            raise InputError("This server delivers no webhooks.", "NO_WEBHOOKS")
        async with _in_time():
            if refusal := await self._webhook_client.refusal(request.url):
                raise InputError(refusal, "WEBHOOK_URL_REFUSED")
            return api.CheckWebhookResponse(cursor=self._inboxes.cursors.write(await self._inboxes.present()))

    async def get_deliveries(self, request: api.GetDeliveriesRequest) -> api.GetDeliveriesResponse:
        if not request.webhook_id or not self.writers:
            raise NotFoundError("There is no such webhook here.")
        async with _in_time():
            handler = await self.writers[0].handler_for(request.webhook_id)
            return api.GetDeliveriesResponse(deliveries=await handler.deliveries_of(request.webhook_id))


def _writer(log: Log, context: SenderContext, accounts: Accounts) -> Writer[DeliveryHandler]:
    async def set_up(lease: PartitionLease, live: dict[Partition, Streams]) -> DeliveryHandler:
        handler = DeliveryHandler(lease, context, accounts)
        await handler.restore(log)
        return handler

    return Writer(log, WriterConfig(writes=DELIVERIES, reads_all_of=[ACCOUNTS], remembers=[], set_up=set_up))


@asynccontextmanager
async def _in_time() -> AsyncIterator[None]:
    """What has been projected by then is kept, so a repeat of the call gets further."""
    try:
        async with asyncio.timeout(_CATCHING_UP_S):
            yield
    except TimeoutError:
        raise UnavailableError("The notification service is still catching up with the log.") from None
