"""The partition handler: begins, resumes and plays the live games of one partition."""

import logging
from collections.abc import Iterator, Sequence

from rentier.errors import RentierError
from rentier.game.context import GameContext
from rentier.game.director_acts import affected_games, apply_act, stops
from rentier.game.game_clock import GameClock
from rentier.game.live_game import GameSetup, LiveGame
from rentier.game.prompts_and_timeouts import TimedGame
from rentier.game.remote_play import RemotePlayHandler
from rentier.game.setup import CannotHostError, GameSetups
from rentier.game.waiting import Notes, WaitingGame, close_notes, end_unsigned, note_fact, note_latest, take_notes
from rentier.platform.clock import Clock, steady_clock
from rentier.platform.log import AUCTIONS, TOURNAMENTS, Entry, EntryBatch, Partition
from rentier.platform.metrics import COMMANDS
from rentier.platform.peers import Auctions
from rentier.platform.retry import Retry
from rentier.platform.runtime.lease import PartitionLease
from rentier.platform.runtime.progress import Streams
from rentier.platform.runtime.reading import readable, whole_stream
from rentier.v1.auction_pb2 import AuctionRecord
from rentier.v1.auction_service_pb2 import SubmitRequest
from rentier.v1.game_pb2 import GameRecord
from rentier.v1.tournament_pb2 import TableSeated, TournamentRecord

# How far bots may play ahead of the log. The moves bound a commit's size. The time bounds how long all else waits,
# heartbeats included, when a bot is slow.
_MOVES_PER_COMMIT = 1024
_MOVES_PER_SLICE = 256
_SLICE_MS = 100
_MOVES = COMMANDS.labels("game")
_logger = logging.getLogger(__name__)


class _GameQueue:
    """The games that have work to do. Those with outside players come first, and the others take turns."""

    def __init__(self) -> None:
        self._urgent: dict[LiveGame, None] = {}
        self._ready: dict[LiveGame, None] = {}

    def __bool__(self) -> bool:
        return bool(self._urgent or self._ready)

    def add(self, game: LiveGame) -> None:
        (self._urgent if isinstance(game, TimedGame) else self._ready)[game] = None

    def take(self) -> LiveGame:
        queue = self._urgent or self._ready
        del queue[game := next(iter(queue))]
        return game


class GameHandler:
    def __init__(
        self,
        lease: PartitionLease,
        clock: Clock,
        setups: GameSetups,
        auction_client: Auctions,
        context: GameContext,
    ) -> None:
        self._lease, self._clock, self._setups = lease, clock, setups
        self._auction_client, self._context = auction_client, context
        self.games: dict[str, LiveGame] = {}
        self._ready = _GameQueue()
        self.waiting: dict[str, WaitingGame] = {}
        self.remote_play = RemotePlayHandler(lease, clock, self.games, auction_client, self._requeue)

    async def restore(self, live: dict[Partition, Streams]) -> None:
        for partition, streams in live.items():
            if partition.topic == TOURNAMENTS:
                for entries in streams.values():
                    for record in whole_stream(TournamentRecord, partition, entries[:1]):
                        self._note_opening(record)
        own = live[self._lease.partition]
        notes = take_notes(self._lease, own)
        for record in (record for each in notes.values() for record in each.facts):
            self._note_opening(record)
        for game_id, entries in own.items():
            await self._context.in_turn(self._resume(game_id, entries, notes.pop(game_id, Notes())))
        # Outside players are shown the auction that is running, and its answers so far have been read already.
        auctions = Partition(AUCTIONS, self._lease.partition.number)
        for game_id, entries in live[auctions].items():
            for step in whole_stream(AuctionRecord, auctions, entries if game_id in self.games else ()):
                self._on_auction(step)
        for each in notes.values():
            for seated in whole_stream(TableSeated, self._lease.partition, each.latest):
                self._begin(seated, each)

    def _resume(self, game_id: str, entries: Sequence[Entry], notes: Notes) -> Iterator[None]:
        for first in whole_stream(GameRecord, self._lease.partition, entries[:1]):
            try:
                game = self._add(self._setups.for_opening(game_id, first.opening, any(map(stops, notes.facts))))
            except CannotHostError as missing:
                self._defer(WaitingGame(game_id, first.opening.table.tournament_id, entries, notes), missing)
                return
            yield from game.resume([entry.value for entry in entries], game.clock())
            self.remote_play.connections.add(game)
            for closed in whole_stream(AuctionRecord, self._lease.partition, notes.latest):
                self._on_auction(closed)
            self._catch_up(game, notes)

    def _catch_up(self, game: LiveGame, notes: Notes) -> None:
        for record in notes.facts:
            apply_act(record, {game.id: game})
        close_notes(self._lease, game.id, notes)

    def react(self, batch: EntryBatch) -> None:
        if batch.partition.topic == AUCTIONS:
            for step in readable(AuctionRecord, batch):
                self._on_auction(step)
        else:
            for fact in readable(TournamentRecord, batch):
                self._on_tournament(fact)

    def _on_tournament(self, record: TournamentRecord) -> None:
        self._note_opening(record)
        if record.seal:
            opening = self._setups.forget(record.tournament_id)
            for waiting in self._waiting_in(record.tournament_id) if opening else ():
                note_fact(self._lease, waiting, TournamentRecord(tournament_id=record.tournament_id, opening=opening))
        elif record.HasField("act"):
            for game in apply_act(record, self.games):
                self._ready.add(game)
            for waiting in affected_games(record, self.waiting):
                self._keep_act(waiting, record)
        elif record.HasField("table_seated") and self._lease.owns(record.table_seated.game_id):
            self._begin(record.table_seated, Notes())
        elif record.HasField("closing") and not record.closing.dice_secret:
            for waiting in self._waiting_in(record.tournament_id):
                if waiting.entries:
                    end_unsigned(self._lease, waiting, self._clock())
                self._give_up(waiting)

    def _note_opening(self, record: TournamentRecord) -> None:
        if record.HasField("opening"):
            self._setups.note(record.tournament_id, record.opening)

    def _begin(self, seated: TableSeated, notes: Notes) -> None:
        try:
            game = self._add(self._setups.for_table(seated))
        except CannotHostError as missing:
            self._defer(waiting := WaitingGame(seated.game_id, seated.table.tournament_id, (), notes), missing)
            if not notes.latest:
                note_latest(self._lease, waiting, seated.SerializeToString())
            return
        game.start(game.clock())
        self.remote_play.connections.add(game)
        game.remove(seated.removed, game.clock())
        self._catch_up(game, notes)

    def _defer(self, game: WaitingGame, missing: CannotHostError) -> None:
        self.waiting[game.id] = game
        self._context.warn_once(f"Games of tournament {game.tournament_id} wait for a host with {missing}.", game.id)

    def _waiting_in(self, tournament_id: str) -> list[WaitingGame]:
        return [game for game in self.waiting.values() if game.tournament_id == tournament_id]

    def _keep_act(self, game: WaitingGame, record: TournamentRecord) -> None:
        note_fact(self._lease, game, record)
        if stops(record) and not game.entries:
            self._give_up(game)
        elif stops(record):  # that takes no bot, so this owner may be able to
            del self.waiting[game.id]
            for _ in self._resume(game.id, game.entries, game.notes):
                pass

    def _give_up(self, game: WaitingGame) -> None:
        del self.waiting[game.id]
        close_notes(self._lease, game.id, game.notes)
        self.remote_play.connections.note_end(game.id)

    def _add(self, setup: GameSetup) -> LiveGame:
        write, timed = self.remote_play.write, setup.opening.HasField("clock")
        clock = GameClock(self._clock)
        game = TimedGame(setup, write, self.remote_play.heartbeat, clock) if timed else LiveGame(setup, write, clock)
        self.games[game.id] = game
        self.remote_play.connections.find_followers(game)  # before the game's first record
        self._ready.add(game)
        return game

    def _requeue(self, game: LiveGame) -> None:
        """Has `work` look at the game again."""
        self._ready.add(game)
        self._lease.wake()

    def _on_auction(self, record: AuctionRecord) -> None:
        game = self.games.get(record.game_id)
        if record.game_id in self.waiting and record.HasField("closed"):
            note_latest(self._lease, self.waiting[record.game_id], record.SerializeToString())
        elif game is None or not game.awaits_auction(record.number):
            return
        elif record.HasField("closed"):
            game.settle(record.number, record.closed, game.clock())
            _MOVES.inc()
            self._ready.add(game)
        elif record.HasField("taken") and isinstance(game, TimedGame):
            game.note_answer(record.taken, game.clock())
            self._ready.add(game)

    def work(self) -> bool:
        began_ms, allowance = steady_clock(), _MOVES_PER_COMMIT

        def in_time() -> bool:
            return steady_clock() - began_ms < _SLICE_MS

        while self._ready and allowance > 0 and in_time():
            game = self._ready.take()
            moves, bids = game.play(_MOVES_PER_SLICE, game.clock(), in_time)
            allowance -= moves
            self.remote_play.note_change(game)
            if game.over:
                if self.games.pop(game.id, None):
                    self._lease.spawn(self._log_the_end(game.id))
            elif bids is not None:
                self._lease.spawn(self._submit(game, bids))
            elif moves:
                self._ready.add(game)
        _MOVES.inc(_MOVES_PER_COMMIT - allowance)
        self.remote_play.publish()
        return bool(self._ready)

    async def _log_the_end(self, game_id: str) -> None:
        await self._lease.durable()
        _logger.info("A game is over.", extra={"game": game_id})

    async def _submit(self, game: LiveGame, bids: SubmitRequest) -> None:
        """The result comes back on the log. After a failure or a takeover the same bids go again, and count once."""
        await self._lease.durable()
        retry = Retry(0.1, 1)
        while game.awaits_auction(bids.number):
            try:
                replies = (await self._auction_client.submit(bids)).replies
                if refusals := [reply.refusal for reply in replies if game.cannot_go_on_after(reply)]:
                    await self._halt_unless_settled(game, bids.number, refusals[0])
                return
            except RentierError as error:
                ids = {"game": game.id, "auction": bids.number, "commands": [x.command_id for x in bids.submissions]}
                _logger.warning("Bids will be sent again: %s", error, extra=ids)
            await retry.pause()

    async def _halt_unless_settled(self, game: LiveGame, number: int, refusal: str) -> None:
        """These bids are legal, so either their auction has closed already, or no result will ever come."""
        await self._lease.caught_up(Partition(AUCTIONS, self._lease.partition.number))
        if game.awaits_auction(number):
            game.halt(game.clock(), f"the auction service refuses the bids: {refusal}")
            self._requeue(game)
