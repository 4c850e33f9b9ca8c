"""Games that are out of memory while they wait, and the queue in which they are loaded again."""

import asyncio
import heapq
from collections import Counter, OrderedDict
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from rentier.errors import NotOwnerError
from rentier.game.game_clock import GameClock
from rentier.game.heartbeat import Heartbeat
from rentier.game.outages import Outages
from rentier.game.timing_snapshot import TimingSnapshot
from rentier.game.waiting import Notes
from rentier.platform.clock import Clock, Moment
from rentier.platform.runtime.lease import PartitionLease
from rentier.platform.slices import give_way
from rentier.records.ids import event_of


@dataclass(slots=True)
class UnloadedGame:
    id: str
    player_ids: tuple[str, ...]
    clock: GameClock
    since: Moment
    snapshot: TimingSnapshot | None = None  # none if an earlier owner unloaded it
    notes: Notes | None = None  # the director's acts that have come since
    is_wanted: bool = False
    known_outages: int = 0
    alarm_ms: int | None = None  # by `Outages.uptime_ms`

    @property
    def tournament_id(self) -> str:
        return event_of(self.id)


class UnloadedGames:
    """Those of one partition. `resume` brings a game back into play, and calls `remove` in the same step."""

    def __init__(
        self,
        lease: PartitionLease,
        clock: Clock,
        heartbeat: Heartbeat,
        resume: Callable[[UnloadedGame], Awaitable[None]],
    ) -> None:
        self.outages = Outages(clock, heartbeat)
        self._lease, self._resume = lease, resume
        self._games: dict[str, UnloadedGame] = {}
        self._of_player: dict[str, list[str]] = {}
        self._of_tournament: dict[str, dict[str, UnloadedGame]] = {}
        self._alarms: list[tuple[int, str]] = []  # a heap, in which only those count that the game has too
        self._queue: OrderedDict[str, asyncio.Event] = OrderedDict()
        self._has_queued, self._has_ended = asyncio.Event(), False
        self._holds: Counter[str] = Counter()

    def __contains__(self, game_id: str) -> bool:
        return game_id in self._games

    def __len__(self) -> int:
        return len(self._games)

    # Called by the handler of remote play.

    def players(self) -> Iterator[tuple[str, Sequence[str]]]:
        """Each game's id, with its outside players."""
        return ((game.id, game.player_ids) for game in self._games.values())

    def wake(self, game_id: str, *, wanted: bool = True) -> None:
        """Has the game loaded in the background. Those that are `wanted` by a player or a watcher go first."""
        self._queue.setdefault(game_id, asyncio.Event())
        self._has_queued.set()
        if wanted:
            self._games[game_id].is_wanted = True
            self._queue.move_to_end(game_id, last=False)

    def wake_games_of(self, player_id: str, event_id: str) -> None:
        for game_id in self._of_player.get(player_id, ()):
            if event_id in ("", event_of(game_id), game_id):
                self.wake(game_id)

    async def load(self, game_id: str) -> None:
        """Returns once the game is no longer one of these."""
        while game_id in self._games:
            if self._has_ended:
                raise NotOwnerError(self._lease.partition.number)
            self.wake(game_id)
            await self._queue[game_id].wait()

    def note_outage(self) -> None:
        self.outages.note_end()
        if not self._games:
            self.outages.clear()

    @contextmanager
    def hold(self, game_id: str) -> Iterator[None]:
        """Keeps a game in memory. Whoever changes a game after an await needs that, or it might be a stale copy."""
        self._holds[game_id] += 1
        try:
            yield
        finally:
            self._holds[game_id] -= 1
            if not self._holds[game_id]:
                del self._holds[game_id]

    # Called by the game handler.

    def is_held(self, game_id: str) -> bool:
        return game_id in self._holds

    def of_tournament(self, tournament_id: str) -> Mapping[str, UnloadedGame]:
        return self._of_tournament.get(tournament_id, {})

    def add(self, game: UnloadedGame, wait_ms: int) -> None:
        """It is loaded again when games' clocks have run for `wait_ms`, unless that is zero."""
        self._games[game.id] = game
        self._of_tournament.setdefault(game.tournament_id, {})[game.id] = game
        for player_id in game.player_ids:
            self._of_player.setdefault(player_id, []).append(game.id)
        game.known_outages = len(self.outages)
        if wait_ms:
            game.alarm_ms = self.outages.uptime_ms + wait_ms
            heapq.heappush(self._alarms, (game.alarm_ms, game.id))

    def remove(self, game: UnloadedGame) -> None:
        del self._games[game.id], self._of_tournament[game.tournament_id][game.id]
        if not self._of_tournament[game.tournament_id]:
            del self._of_tournament[game.tournament_id]
        for player_id in game.player_ids:
            self._of_player[player_id].remove(game.id)
            if not self._of_player[player_id]:
                del self._of_player[player_id]

    def wake_those_due(self, ahead_ms: int) -> None:
        while self._alarms and self._alarms[0][0] <= self.outages.uptime_ms + ahead_ms:
            alarm_ms, game_id = heapq.heappop(self._alarms)
            if (game := self._games.get(game_id)) and game.alarm_ms == alarm_ms:
                self.wake(game_id, wanted=False)

    async def keep_loading(self) -> None:
        """Loads the queued games one at a time, for as long as the lease lasts."""
        try:
            while await self._has_queued.wait():
                while game_id := next(iter(self._queue), ""):
                    await self._resume(self._games[game_id])
                    self._queue.pop(game_id).set()
                    await give_way()
                self._has_queued.clear()
        finally:
            self._has_ended = True
            for loaded in self._queue.values():
                loaded.set()
