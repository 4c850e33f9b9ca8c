"""Implements the public NoticeService: the inbox, the stream of notices, and webhooks."""

import asyncio
from collections.abc import AsyncGenerator, Callable

from rentier.errors import ForbiddenError, UnavailableError
from rentier.gateway.limits import require_short
from rentier.gateway.notice_watcher import NoticeWatcher
from rentier.gateway.roles import PLAYERS, STAFF, allow
from rentier.gateway.visibility import EventVisibility
from rentier.gateway.webhooks import WebhookCalls
from rentier.platform.clock import Clock
from rentier.platform.peers import Accounts, Notifications
from rentier.platform.retry import Retry
from rentier.platform.tokens import Identity
from rentier.v1 import notice_pb2 as api
from rentier.v1.notification_service_pb2 import (
    AwaitNoticesRequest,
    NoticeFilter,
    ReadNoticesRequest,
    ReadNoticesResponse,
)

# Thousands of streams may be opened or woken at once. They queue here, where no deadline runs.
_READS_AT_ONCE = 4


class NoticeCalls:
    def __init__(
        self,
        events: EventVisibility,
        notifications: Notifications,
        accounts: Accounts,
        clock: Clock,
        random_bytes: Callable[[int], bytes],
    ) -> None:
        self._events, self._notifications = events, notifications
        self._watcher = NoticeWatcher(notifications)
        self._webhooks = WebhookCalls(notifications, accounts, clock, random_bytes)
        self._reading = asyncio.Semaphore(_READS_AT_ONCE)

    async def run(self) -> None:
        await self._watcher.run()

    @allow(*PLAYERS, *STAFF)
    async def list_notices(self, who: Identity, request: api.ListNoticesRequest) -> api.ListNoticesResponse:
        wanted = await self._narrowed(who, request.filter)
        reading = ReadNoticesRequest(filter=wanted, cursor=request.page_token, page_size=request.page_size)
        page = await self._notifications.read_notices(reading)
        token = page.cursor if page.more else ""
        return api.ListNoticesResponse(notices=page.notices, next_page_token=token, cursor=page.cursor)

    @allow(*PLAYERS, *STAFF)
    async def watch_notices(
        self, who: Identity, request: api.WatchNoticesRequest
    ) -> AsyncGenerator[api.WatchNoticesResponse, None]:
        """It reads only when the last frame has been taken, so a client that does not read holds one frame."""
        reading = ReadNoticesRequest(filter=await self._narrowed(who, request.filter), cursor=request.cursor)
        with self._watcher.listening(reading.filter) as wakeup:
            if request.only_new and not request.cursor:
                async with self._reading:
                    reading.cursor = (await self._notifications.await_notices(AwaitNoticesRequest())).cursor
            page = await self._read(reading, wakeup)
            while True:
                yield api.WatchNoticesResponse(notices=page.notices, cursor=page.cursor)
                page = await self._next_page(reading, wakeup)

    @allow(*PLAYERS, *STAFF)
    async def create_webhook(self, who: Identity, request: api.CreateWebhookRequest) -> api.CreateWebhookResponse:
        return await self._webhooks.create(who, request, await self._narrowed(who, request.filter))

    @allow(*PLAYERS, *STAFF)
    async def list_webhooks(self, who: Identity, request: api.ListWebhooksRequest) -> api.ListWebhooksResponse:
        return await self._webhooks.page(who, request)

    @allow(*PLAYERS, *STAFF)
    async def delete_webhook(self, who: Identity, request: api.DeleteWebhookRequest) -> api.DeleteWebhookResponse:
        await self._webhooks.delete(who, request.webhook_id)
        return api.DeleteWebhookResponse()

    async def _narrowed(self, who: Identity, asked: NoticeFilter) -> NoticeFilter:
        """What was asked for, within what the token may see."""
        require_short("A player's id", player_id := asked.player_id)
        if who.role not in STAFF:
            if not who.player_id or player_id not in ("", who.player_id):
                raise ForbiddenError("A player's token is good only for that player's notices.", "WRONG_PLAYER")
            player_id = who.player_id
        event_id = await self._events.require_visible(who, asked.event_id) if asked.event_id else who.event_id
        return NoticeFilter(event_id=event_id, player_id=player_id, kinds=sorted(set(asked.kinds)))

    async def _next_page(self, reading: ReadNoticesRequest, wakeup: asyncio.Event) -> ReadNoticesResponse:
        """Waits for a result page that is not empty, also through an outage."""
        retry = Retry(0.1, 2)
        while True:
            await wakeup.wait()
            try:
                page = await self._read(reading, wakeup)
            except UnavailableError:
                await retry.pause()
                wakeup.set()
            else:
                if page.notices:
                    return page

    async def _read(self, reading: ReadNoticesRequest, wakeup: asyncio.Event) -> ReadNoticesResponse:
        """Reads at least as far as the watcher has seen, and advances the cursor in `reading`."""
        async with self._reading:
            wakeup.clear()
            reading.as_of = self._watcher.cursor
            page = await self._notifications.read_notices(reading)
        reading.cursor = page.cursor
        if page.more:
            wakeup.set()
        await asyncio.sleep(0)  # on the embedded log nothing above waits, and a long inbox would hold up the games
        return page
