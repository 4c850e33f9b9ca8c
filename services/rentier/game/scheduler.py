"""Gives the games of one partition their turns at the moves that the host makes, and sends their bots' bids."""

import logging
from collections.abc import Callable

from rentier.errors import RentierError
from rentier.game.context import GameContext
from rentier.game.idle_sweeper import IdleSweeper
from rentier.game.live_game import LiveGame
from rentier.game.prompts_and_timeouts import TimedGame
from rentier.game.remote_play import RemotePlayHandler
from rentier.game.unloaded import UnloadedGames
from rentier.platform.clock import steady_clock
from rentier.platform.log import AUCTIONS, Partition
from rentier.platform.metrics import COMMANDS
from rentier.platform.peers import Auctions
from rentier.platform.retry import Retry
from rentier.platform.runtime.lease import PartitionLease
from rentier.platform.slices import SLICE_MS, give_way
from rentier.v1.auction_service_pb2 import SubmitRequest

# How far bots may play ahead of the log. The moves bound a commit's size. The time bounds how long all else waits,
# heartbeats included, when a bot is slow.
_MOVES_PER_COMMIT, _UNATTENDED_MOVES_PER_COMMIT = 1024, 4096
_MOVES_PER_SLICE = 256
_SLICE_MS = 100
_MOVES = COMMANDS.labels("game")
_logger = logging.getLogger(__name__)


class GameQueue:
    """The games that have work to do, in the order of their turns. Outside players wait only for the `urgent` ones."""

    def __init__(self, lease: PartitionLease) -> None:
        self._lease = lease
        self.urgent: dict[LiveGame, None] = {}
        self.unattended: dict[LiveGame, None] = {}

    def __contains__(self, game: object) -> bool:
        return game in self.urgent or game in self.unattended

    def add(self, game: LiveGame) -> None:
        (self.urgent if isinstance(game, TimedGame) else self.unattended)[game] = None

    def requeue(self, game: LiveGame) -> None:
        """Has the scheduler look at the game again."""
        self.add(game)
        self._lease.wake()


class GameScheduler:
    def __init__(
        self,
        lease: PartitionLease,
        context: GameContext,
        games: dict[str, LiveGame],
        ready: GameQueue,
        remote_play: RemotePlayHandler,
        unloaded: UnloadedGames,
        sweeper: IdleSweeper,
        auction_client: Auctions,
    ) -> None:
        self._lease, self._context, self._games, self._ready = lease, context, games, ready
        self._remote_play, self._unloaded, self._sweeper = remote_play, unloaded, sweeper
        self._auction_client = auction_client
        self._plays_unattended = False

    def work(self) -> bool:
        """Says whether outside players still wait."""
        self._play_some(self._ready.urgent, _MOVES_PER_COMMIT, _SLICE_MS)
        self._remote_play.publish()
        if self._ready.unattended and not self._plays_unattended:
            self._plays_unattended = True
            self._lease.spawn(self._play_unattended())
        return bool(self._ready.urgent)

    async def _play_unattended(self) -> None:
        """Nobody waits for these, and there may be thousands, so they give way to everything else."""
        while self._ready.unattended:
            await give_way()
            # Short slices mean more commits, which a host of bots alone need not pay for.
            span_ms = SLICE_MS if self._context.has_outside_players else _SLICE_MS
            self._play_some(self._ready.unattended, _UNATTENDED_MOVES_PER_COMMIT, span_ms)
            self._lease.wake()
            await self._lease.durable()
        self._plays_unattended = False

    def _play_some(self, queue: dict[LiveGame, None], most_moves: int, span_ms: int) -> None:
        began_ms, moves = steady_clock(), 0

        def in_time() -> bool:
            return steady_clock() - began_ms < span_ms

        while queue and moves < most_moves and in_time():
            del queue[game := next(iter(queue))]
            moves += self.play(game, _MOVES_PER_SLICE, in_time)

    def play(self, game: LiveGame, most_moves: int, in_time: Callable[[], bool]) -> int:
        """Returns how many moves the host has made."""
        moves, bids = game.play(most_moves, game.clock(), in_time)
        self._remote_play.note_change(game)
        self._sweeper.note_use(game.id)
        if game.over:
            if self._games.pop(game.id, None):
                self._lease.spawn(self._log_the_end(game.id))
        elif bids is not None:
            self._lease.spawn(self._submit(game, bids))
        elif moves == _MOVES_PER_SLICE:  # nobody has been asked for long, as at a table of standing orders
            self._ready.unattended[game] = None
        elif moves and not in_time():
            self._ready.add(game)
        if moves:
            _MOVES.inc(moves)
        return moves

    async def _log_the_end(self, game_id: str) -> None:
        await self._lease.durable()
        _logger.info("A game is over.", extra={"game": game_id})

    async def _submit(self, game: LiveGame, bids: SubmitRequest) -> None:
        """The result comes back on the log. After a failure or a takeover the same bids go again, and count once."""
        with self._unloaded.hold(game.id):
            await self._lease.durable()
            retry = Retry(0.1, 1)
            while game.awaits_auction(bids.number) and not await self._try_to_submit(game, bids):
                await retry.pause()

    async def _try_to_submit(self, game: LiveGame, bids: SubmitRequest) -> bool:
        try:
            replies = (await self._auction_client.submit(bids)).replies
            if refusals := [reply.refusal for reply in replies if game.cannot_go_on_after(reply)]:
                await self._halt_unless_settled(game, bids.number, refusals[0])
        except RentierError as error:
            ids = {"game": game.id, "auction": bids.number, "commands": [x.command_id for x in bids.submissions]}
            _logger.warning("Bids will be sent again: %s", error, extra=ids)
            return False
        return True

    async def _halt_unless_settled(self, game: LiveGame, number: int, refusal: str) -> None:
        """These bids are legal, so either their auction has closed already, or no result will ever come."""
        await self._lease.caught_up(Partition(AUCTIONS, self._lease.partition.number))
        if game.awaits_auction(number):
            game.halt(game.clock(), f"the auction service refuses the bids: {refusal}")
            self._ready.requeue(game)
