"""Keeps what has been worked out from games' records, so that paging through a game reads each record once."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterator
from typing import Generic, Protocol, TypeVar

from rentier.platform.lru import LruCache
from rentier.platform.peers import Archive
from rentier.platform.slices import run_in_slices
from rentier.records.chain import linked, naming_damage, parse
from rentier.records.replay import read_records
from rentier.v1.archive_service_pb2 import ReadGameRequest
from rentier.v1.game_pb2 import GameRecord

# About 50 MB of a feed, which has the most lines for a record.
MOST_RECORDS = 200_000
_OPENING = 200  # what a game counts for by itself, in records


class GameView(Protocol):
    def take(self, record: GameRecord) -> None:
        """It is given every record in order, the first included and the seal left out."""


_View = TypeVar("_View", bound=GameView)


class GameCache(Generic[_View]):
    """`begin` makes an empty view from a game's first record."""

    def __init__(self, archive: Archive, begin: Callable[[GameRecord], _View]) -> None:
        self._archive, self._begin = archive, begin
        self._games = LruCache[str, _GameReader[_View]]()

    async def of(self, game_id: str) -> _View:
        """The view of the whole log as it stands. A call that is cancelled leaves its work to the next."""
        game = self._games.get(game_id) or self._games.put(game_id, _GameReader(self._begin))
        length = game.length
        try:
            with naming_damage(f"The log of game {game_id}"):
                return await game.catch_up(self._archive, game_id)
        finally:
            if not game.length:
                self._games.pop(game_id)
            elif game.length != length:
                self._games.put(game_id, game)
                self._games.trim(MOST_RECORDS, lambda each: _OPENING + each.length)


class _GameReader(Generic[_View]):
    """Checks the chain as it goes. After a record that it cannot take, it starts again from the first record."""

    _view: _View
    _linked: Iterator[tuple[bytes, bool]]

    def __init__(self, begin: Callable[[GameRecord], _View]) -> None:
        self.length = 0
        self._begin, self._lock, self._sealed = begin, asyncio.Lock(), False
        self._unread: deque[bytes] = deque()

    async def catch_up(self, archive: Archive, game_id: str) -> _View:
        async with self._lock:
            while not self._sealed:
                batch = await archive.read_game(ReadGameRequest(game_id=game_id, from_seq=self.length))
                if not self.length:
                    self._start(batch.entries[:1])
                self._unread.clear()
                self._unread.extend(batch.entries)
                await run_in_slices(self._take_unread())
                if not batch.more:
                    break
            return self._view

    def _start(self, first_entry: list[bytes]) -> None:
        [first], _ = read_records(first_entry)
        self._view, self._linked = self._begin(first), linked(_drained(self._unread), first.opening.host_key)

    def _take_unread(self) -> Iterator[None]:
        try:
            while self._unread:
                record = parse(GameRecord, self.length, next(self._linked)[0])
                if record.seal:
                    self._sealed = True
                else:
                    self._view.take(record)
                self.length += 1
                yield
        except Exception:
            self.length = 0
            raise


def _drained(entries: deque[bytes]) -> Iterator[bytes]:
    while entries:
        yield entries.popleft()
