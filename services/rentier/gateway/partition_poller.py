"""Long-polls the game service that owns one partition, for all of this gateway's streams at once."""

import asyncio
import logging
from collections.abc import Callable

from rentier.errors import RentierError, first_cause
from rentier.platform.peers import Games
from rentier.platform.retry import Retry
from rentier.v1.game_service_pb2 import AttendRequest, ListenRequest, TableNews

Attendee = tuple[str, str]
"""A player's id, and their one event, their one game or ""."""

_logger = logging.getLogger(__name__)


class PartitionPoller:
    """`on_news` is given each piece of news, with the epoch of its connection: an id that is new after each failure."""

    def __init__(
        self, number: int, games: Games, new_id: Callable[[], str], on_news: Callable[[TableNews, str], None]
    ) -> None:
        self._number, self._games, self._new_id, self._on_news = number, games, new_id, on_news
        self._attendees: set[Attendee] = set()
        self._watched: set[str] = set()
        self._attendees_changed: set[Attendee] = set()
        self._watched_changed: set[str] = set()
        self._changed = asyncio.Event()

    def attend(self, attendee: Attendee, present: bool) -> None:
        """Repeating this makes the game service send the player's games again."""
        (self._attendees.add if present else self._attendees.discard)(attendee)
        self._attendees_changed.add(attendee)
        self._changed.set()

    def watch(self, game_id: str, wanted: bool) -> None:
        (self._watched.add if wanted else self._watched.discard)(game_id)
        self._watched_changed.add(game_id)
        self._changed.set()

    async def run(self) -> None:
        """After any failure it starts afresh, and is sent every game as it stands."""
        clock, retry = asyncio.get_running_loop().time, Retry(0.02, 0.5)
        while True:
            began = clock()
            try:
                await self._poll(self._new_id())
            except Exception as failure:
                cause = first_cause(failure)
                level, trace = (logging.DEBUG, None) if isinstance(cause, RentierError) else (logging.ERROR, cause)
                _logger.log(level, "Listening again: %s", cause, exc_info=trace, extra={"partition": self._number})
            if clock() - began > 1:
                retry.reset()
            await retry.pause()

    async def _poll(self, epoch: str) -> None:
        self._attendees_changed, self._watched_changed = set(self._attendees), set(self._watched)
        await self._send_changes(epoch, first=True)
        async with asyncio.TaskGroup() as group:
            group.create_task(self._keep_sending_changes(epoch))
            request = ListenRequest(partition=self._number, listener=epoch)
            while True:
                request.call += 1
                response = await self._games.listen(request)
                if response.lost:
                    raise RentierError("The owner does not know this listener.")
                await asyncio.sleep(0)  # the outcomes of the same commit get there first, and share a frame with it
                for news in response.tables:
                    self._on_news(news, epoch)

    async def _keep_sending_changes(self, epoch: str) -> None:
        while True:
            await self._changed.wait()
            await self._send_changes(epoch, first=False)

    async def _send_changes(self, epoch: str, *, first: bool) -> None:
        request = AttendRequest(partition=self._number, listener=epoch, first=first)
        for attendee in sorted(self._attendees_changed):
            listed = request.arrived if attendee in self._attendees else request.left
            listed.add(player_id=attendee[0], event_id=attendee[1])
        for game_id in sorted(self._watched_changed):
            (request.watched if game_id in self._watched else request.unwatched).append(game_id)
        self._attendees_changed, self._watched_changed = set(), set()
        self._changed.clear()
        if (await self._games.attend(request)).lost:
            raise RentierError("The owner does not know this listener.")
