"""Wakes the streams that have notices. One call waits on behalf of them all, so an idle stream costs no work."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

from rentier.errors import InputError, RentierError
from rentier.platform.retry import pauses
from rentier.v1.notification_service_pb2 import AwaitNoticesRequest, AwaitNoticesResponse, NoticeFilter

# In a busy event, this gathers notices into frames.
_GAP_S = 0.02
_logger = logging.getLogger(__name__)


class NoticeSource(Protocol):
    async def await_notices(self, request: AwaitNoticesRequest) -> AwaitNoticesResponse: ...


class NoticeWatcher:
    def __init__(self, notifications: NoticeSource) -> None:
        self.cursor = ""  # every notice before this has been rung for
        self._notifications = notifications
        self._ears: dict[tuple[str, str], set[asyncio.Event]] = {}
        self._wanted = asyncio.Event()

    @contextmanager
    def listening(self, wanted: NoticeFilter) -> Iterator[asyncio.Event]:
        """The event is set whenever there may be a notice after `cursor`."""
        key, ear = (wanted.event_id, wanted.player_id), asyncio.Event()
        self._ears.setdefault(key, set()).add(ear)
        self._wanted.set()
        try:
            yield ear
        finally:
            self._ears[key].remove(ear)
            if not self._ears[key]:
                del self._ears[key]

    async def run(self) -> None:
        waits, failing = pauses(0.1, 2), False
        while True:
            if not self._ears:
                self.cursor = ""
                self._wanted.clear()
                await self._wanted.wait()
            try:
                self._ring(await self._notifications.await_notices(AwaitNoticesRequest(cursor=self.cursor)))
            except RentierError as error:
                if not failing:
                    _logger.warning("Streams of notices are held up: %s", error)
                if isinstance(error, InputError):  # the service has another log now
                    self.cursor = ""
                failing = True
                await asyncio.sleep(next(waits))
            else:
                waits, failing = pauses(0.1, 2), False
                await asyncio.sleep(_GAP_S)

    def _ring(self, news: AwaitNoticesResponse) -> None:
        self.cursor = news.cursor
        keys = {(e, p) for each in news.concerned for e in (each.event_id, "") for p in (each.player_id, "")}
        for key in self._ears if news.everybody else keys:
            for ear in self._ears.get(key, ()):
                ear.set()
