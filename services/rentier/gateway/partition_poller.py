"""Long-polls the game service that owns one partition, for all of this gateway's streams at once."""

import asyncio
import logging
from collections.abc import Callable, Iterable

from rentier.errors import RentierError, first_cause
from rentier.platform.members import SHORT_POLL_MS, Members
from rentier.platform.peers import Games
from rentier.platform.retry import Retry
from rentier.v1.game_service_pb2 import (
    AttendRequest,
    ListenRequest,
    PerformRequest,
    PerformResponse,
    Seating,
    TableNews,
)

Attendee = tuple[str, str]
"""A player's id, and their one event, their one game or ""."""

# Inside the minute for which a server lets a call last.
_LONG_POLL_MS = 50_000
_logger = logging.getLogger(__name__)


class PartitionPoller:
    """It makes no call while it has no player and no game.

    `on_news` is given each piece of news, with the epoch of its connection: an id that is new after each failure.
    """

    def __init__(
        self,
        number: int,
        games: Games,
        members: Members,
        new_id: Callable[[], str],
        on_news: Callable[[TableNews, str], None],
        on_seating: Callable[[Seating], None],
    ) -> None:
        self._number, self._games, self._members, self._new_id = number, games, members, new_id
        self._on_news, self._on_seating = on_news, on_seating
        self._attendees: set[Attendee] = set()
        self._watched: dict[str, bool] = {}  # by game: whether its records are wanted
        self._attendees_changed: set[Attendee] = set()
        self._watched_changed: set[str] = set()
        self._changed = asyncio.Event()
        self._listed_owner, self._has_moved = "", False
        # These last for one epoch.
        self._epoch = self._owner = ""
        self._ending: asyncio.Timeout | None = None
        self._serials: dict[str, int] = {}  # of the latest news of each watched game
        self._performs = 0

    def attend(self, attendee: Attendee, present: bool) -> None:
        """Repeating this makes the game service send the player's games again."""
        (self._attendees.add if present else self._attendees.discard)(attendee)
        self._attendees_changed.add(attendee)
        self._changed.set()

    def watch(self, game_id: str, *, records: bool) -> None:
        if self._watched.get(game_id) != records:
            self._watched[game_id] = records
            self._watched_changed.add(game_id)
            self._changed.set()

    def unwatch(self, game_id: str) -> None:
        del self._watched[game_id]
        self._serials.pop(game_id, None)
        self._watched_changed.add(game_id)
        self._changed.set()

    def check_owner(self) -> None:
        """A poll that waits at a frozen owner would never learn of its successor."""
        if (listed := self._members.owner_of(self._number)) not in ("", self._listed_owner):
            is_first, self._listed_owner = not self._listed_owner, listed
            if listed != self._owner and (self._owner or not is_first):
                self._has_moved = True
                self._end_epoch()

    async def perform(self, request: PerformRequest) -> PerformResponse:
        self._performs += 1
        request.listener, request.call = self._epoch, self._performs
        try:
            response = await self._games.perform(request)
        except BaseException:
            if request.listener == self._epoch:
                self._end_epoch()  # news may have been lost with the answer
            raise
        if request.listener == self._epoch:
            self._pass_on(response.tables)
        return response

    async def run(self) -> None:
        """After any failure it starts afresh, and is sent every game as it stands."""
        clock, retry = asyncio.get_running_loop().time, Retry(0.02, 0.5)
        while True:
            while not (self._attendees or self._watched):
                self._attendees_changed, self._watched_changed = set(), set()
                self._changed.clear()
                await self._changed.wait()
            began = clock()
            try:
                async with asyncio.timeout(None) as self._ending:
                    await self._poll(self._new_id())
            except Exception as failure:
                cause = first_cause(failure)
                is_expected = isinstance(cause, RentierError | TimeoutError)
                level, trace = (logging.DEBUG, None) if is_expected else (logging.ERROR, cause)
                _logger.log(level, "Listening again: %r", cause, exc_info=trace, extra={"partition": self._number})
            finally:
                self._epoch, self._owner, self._ending, self._serials = "", "", None, {}
            if clock() - began > 1:
                retry.reset()
            await retry.pause()

    def _end_epoch(self) -> None:
        if self._ending:
            self._ending.reschedule(0)
            self._ending = None

    async def _poll(self, epoch: str) -> None:
        """Returns once a poll has ended and nothing is followed any more."""
        self._attendees_changed, self._watched_changed = set(self._attendees), set(self._watched)
        await self._send_changes(epoch, first=True)
        self._epoch = epoch
        async with asyncio.TaskGroup() as group:
            sending = group.create_task(self._keep_sending_changes(epoch))
            request = ListenRequest(partition=self._number, listener=epoch)
            while self._attendees or self._watched or self._changed.is_set():
                # It may wait long only at an owner whose failure the coordinator would report.
                is_listed = self._owner == self._members.owner_of(self._number)
                request.call, request.wait_ms = request.call + 1, _LONG_POLL_MS if is_listed else SHORT_POLL_MS
                response = await self._games.listen(request)
                if response.lost:
                    raise RentierError("The owner does not know this listener.")
                self._pass_on(response.tables)
                for seating in response.seatings:
                    self._on_seating(seating)
            sending.cancel()

    def _pass_on(self, tables: Iterable[TableNews]) -> None:
        for news in tables:
            game_id, serial = news.game_id, news.serial
            if serial < self._serials.get(game_id, 0):  # overtaken
                if news.all_seats:
                    self._watched_changed.add(game_id)  # a stream that is new to the game needs that again
                    self._changed.set()
                continue
            self._on_news(news, self._epoch)
            if game_id in self._watched:
                self._serials[game_id] = serial

    async def _keep_sending_changes(self, epoch: str) -> None:
        while True:
            await self._changed.wait()
            await self._send_changes(epoch, first=False)

    async def _send_changes(self, epoch: str, *, first: bool) -> None:
        request = AttendRequest(partition=self._number, listener=epoch, first=first)
        if first:
            request.gateway, request.moved = self._members.me.id, self._has_moved
        for attendee in sorted(self._attendees_changed):
            listed = request.arrived if attendee in self._attendees else request.left
            listed.add(player_id=attendee[0], event_id=attendee[1])
        lists = {True: request.watched, False: request.followed, None: request.unwatched}
        for game_id in sorted(self._watched_changed):
            lists[self._watched.get(game_id)].append(game_id)
        self._attendees_changed, self._watched_changed = set(), set()
        self._changed.clear()
        response = await self._games.attend(request)
        if response.lost:
            raise RentierError("The owner does not know this listener.")
        self._owner, self._has_moved = response.owner, self._has_moved and response.owner != self._listed_owner
