"""Wakes the streams that have new notices. One long poll serves them all, so an idle stream costs no work."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from rentier.errors import InputError, RentierError
from rentier.platform.peers import Notifications
from rentier.platform.retry import Retry
from rentier.v1.notification_service_pb2 import AwaitNoticesRequest, AwaitNoticesResponse, NoticeFilter

# In a busy event, this gathers notices into frames.
_GAP_S = 0.02
_logger = logging.getLogger(__name__)


class NoticeWatcher:
    def __init__(self, notifications: Notifications) -> None:
        self.cursor = ""  # the streams have been woken for every notice before this
        self._notifications = notifications
        self._wakeups: dict[tuple[str, str], set[asyncio.Event]] = {}
        self._wanted = asyncio.Event()

    @contextmanager
    def listening(self, wanted: NoticeFilter) -> Iterator[asyncio.Event]:
        """The event is set whenever there may be a notice after `cursor`."""
        key, wakeup = (wanted.event_id, wanted.player_id), asyncio.Event()
        self._wakeups.setdefault(key, set()).add(wakeup)
        self._wanted.set()
        try:
            yield wakeup
        finally:
            self._wakeups[key].remove(wakeup)
            if not self._wakeups[key]:
                del self._wakeups[key]

    async def run(self) -> None:
        retry = Retry(0.1, 2, when=lambda _: True, warn=partial(_logger.warning, "Streams of notices are held up: %s"))
        while True:
            if not self._wakeups:
                self.cursor = ""
                self._wanted.clear()
                await self._wanted.wait()
            try:
                self._wake(await self._notifications.await_notices(AwaitNoticesRequest(cursor=self.cursor)))
            except RentierError as error:
                retry.check(error)
                if isinstance(error, InputError):  # the service has another log now
                    self.cursor = ""
                await retry.pause()
            else:
                retry.reset()
                await asyncio.sleep(_GAP_S)

    def _wake(self, news: AwaitNoticesResponse) -> None:
        self.cursor = news.cursor
        keys = {(e, p) for each in news.concerned for e in (each.event_id, "") for p in (each.player_id, "")}
        for key in self._wakeups if news.everybody else keys:
            for wakeup in self._wakeups.get(key, ()):
                wakeup.set()
