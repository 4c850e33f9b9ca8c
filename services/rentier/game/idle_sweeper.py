"""Decides which games leave memory, and has them loaded again in time for their deadlines."""

from collections.abc import Container

from rentier.game.live_game import LiveGame
from rentier.game.prompts_and_timeouts import TimedGame
from rentier.game.remote_play import RemotePlayHandler
from rentier.game.timing_snapshot import TimingSnapshot
from rentier.game.unloaded import UnloadedGame, UnloadedGames
from rentier.platform.clock import Clock, Moment, steady_clock
from rentier.platform.log import AUCTIONS, Partition
from rentier.platform.runtime import idle
from rentier.platform.runtime.lease import PartitionLease
from rentier.v1.storage_pb2 import UnloadedStream

_MOST_AT_ONCE = 100
# A game is loaded ahead of its deadline by this share of the idle time, which is 5 s.
_AHEAD_SHARE = 1 / 24
_RECHECK_MS = 1000


class IdleSweeper:
    def __init__(
        self,
        lease: PartitionLease,
        clock: Clock,
        games: dict[str, LiveGame],
        unloaded: UnloadedGames,
        remote_play: RemotePlayHandler,
    ) -> None:
        self._lease, self._clock, self._games = lease, clock, games
        self._unloaded, self._remote_play = unloaded, remote_play
        self._detector = idle.IdleDetector()
        self.note_use = self._detector.note_use
        self._candidates: list[str] = []
        self._unwanted: list[str] = []
        self._rechecked_ms = steady_clock()

    def note_unwanted(self, game_id: str) -> None:
        """A game that was loaded only for a tick or an act leaves again at once, as thousands may be due together."""
        self._unwanted.append(game_id)

    def work(self, busy: Container[LiveGame]) -> bool:
        """Says whether more is left. `busy` are the games that have work to do."""
        self._unloaded.wake_those_due(int(idle.IDLE_MS * _AHEAD_SHARE))
        self._candidates += self._detector.idle_among(self._games)
        if self._unwanted and steady_clock() - self._rechecked_ms >= _RECHECK_MS:
            games = filter(None, map(self._games.get, self._unwanted))
            self._unwanted = [game.id for game in games if not self._remote_play.is_followed(game)]
            self._candidates += self._unwanted
            self._rechecked_ms = steady_clock()
        for _ in range(min(_MOST_AT_ONCE, len(self._candidates))):
            game = self._games.get(self._candidates.pop())
            if isinstance(game, TimedGame) and game not in busy and (wait_ms := self._wait_ms(game)) is not None:
                self._unload(game, wait_ms)
        return bool(self._candidates)

    def _wait_ms(self, game: TimedGame) -> int | None:
        """How long it can be left alone: zero for ever, and None if it must stay."""
        if not game.is_at_rest or self._unloaded.is_held(game.id) or self._remote_play.is_followed(game):
            return None
        if game.timing.paused_ms:
            return 0
        wait_ms = (game.due_ms() or 0) - game.clock()
        return wait_ms if idle.is_far_off(wait_ms) else None

    def _unload(self, game: TimedGame, wait_ms: int) -> None:
        lease, players = self._lease, tuple(game.seat_of)
        self._remote_play.forget(game)
        del self._games[game.id]
        kept = UnloadedGame(game.id, players, game.clock, Moment.now(self._clock), TimingSnapshot.take_from(game))
        self._unloaded.add(kept, wait_ms)
        lease.index_of(lease.partition).unload(game.id, UnloadedStream(wait_ms=wait_ms, player_ids=players))
        lease.index_of(Partition(AUCTIONS, lease.partition.number)).unload(game.id)
