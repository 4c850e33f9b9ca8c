"""The notification service, as others see it."""

from sqlalchemy import select

from rentier.errors import NotFoundError
from rentier.log import Log
from rentier.notification.courier import Courier
from rentier.notification.feed import tell
from rentier.notification.notices import KINDS
from rentier.notification.projection import INBOX_ORDER, INBOXES, inbox
from rentier.runtime.clock import Clock, system_clock
from rentier.runtime.database import Database
from rentier.runtime.game_source import GameSource, records_of
from rentier.runtime.paging import page_of_list, page_of_rows
from rentier.runtime.projector import Projector
from rentier.story import fold
from rentier.v1.notification_service_pb2 import (
    GetFeedRequest,
    GetFeedResponse,
    GetInboxRequest,
    GetInboxResponse,
    Notice,
)


class NotificationService:
    writers = ()

    def __init__(
        self,
        log: Log,
        database: Database,
        archive: GameSource,
        clock: Clock = system_clock,
        courier: Courier | None = None,
        accounts: object | None = None,
    ) -> None:
        self._archive, self._projector = archive, Projector(log, database, INBOXES)
        self.projectors = [self._projector]

    async def get_feed(self, request: GetFeedRequest) -> GetFeedResponse:
        lines, token = page_of_list(list(tell(await records_of(self._archive, request.game_id))), request)
        return GetFeedResponse(lines=lines, next_page_token=token)

    async def get_inbox(self, request: GetInboxRequest) -> GetInboxResponse:
        query = select(inbox).where(inbox.c.player == fold(request.player))
        rows, token = await self._projector.query(lambda db: page_of_rows(db, query, INBOX_ORDER, request))
        if not rows and not request.page_token:
            raise NotFoundError(f"Nobody called {request.player!r} has entered a tournament here.")
        notices = [
            Notice(kind=KINDS[r.kind], tournament_id=r.tournament_id, game_id=r.game_id, time_ms=r.time_ms, text=r.text)
            for r in rows
        ]
        return GetInboxResponse(notices=notices, next_page_token=token)
