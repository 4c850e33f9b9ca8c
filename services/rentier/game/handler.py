"""The partition handler: begins and resumes the games of one partition, and passes the log's input to them."""

from collections.abc import Iterable, Iterator, Sequence

from rentier.game.context import GameContext
from rentier.game.director_acts import affected_games, apply_act, stops
from rentier.game.game_clock import GameClock
from rentier.game.heartbeat import Heartbeat
from rentier.game.idle_sweeper import IdleSweeper
from rentier.game.live_game import GameSetup, LiveGame
from rentier.game.prompts_and_timeouts import TimedGame
from rentier.game.remote_play import RemotePlayHandler
from rentier.game.scheduler import GameQueue, GameScheduler
from rentier.game.seatings import SeatingReports
from rentier.game.setup import CannotHostError, GameSetups
from rentier.game.unloaded import UnloadedGame, UnloadedGames
from rentier.game.waiting import (
    Notes,
    WaitingGame,
    close_notes,
    closes_without_a_key,
    end_unsigned,
    note_fact,
    note_latest,
    take_notes,
)
from rentier.platform.clock import Clock
from rentier.platform.log import AUCTIONS, TOURNAMENTS, Entry, EntryBatch, Partition
from rentier.platform.metrics import COMMANDS
from rentier.platform.peers import Auctions
from rentier.platform.runtime.lease import PartitionLease
from rentier.platform.runtime.live import LiveIndex
from rentier.platform.runtime.progress import Streams
from rentier.platform.runtime.reading import readable, whole_stream
from rentier.platform.slices import in_slices, run_in_slices
from rentier.records.ids import event_of
from rentier.v1.auction_pb2 import AuctionRecord
from rentier.v1.game_pb2 import GameRecord
from rentier.v1.tournament_pb2 import TableSeated, TournamentRecord

_MOVES = COMMANDS.labels("game")


class GameHandler:
    def __init__(
        self,
        lease: PartitionLease,
        clock: Clock,
        setups: GameSetups,
        auction_client: Auctions,
        context: GameContext,
        seatings: SeatingReports,
    ) -> None:
        self._lease, self._clock, self._setups = lease, clock, setups
        self._context = context
        self.games: dict[str, LiveGame] = {}
        self._ready = GameQueue(lease)
        self.waiting: dict[str, WaitingGame] = {}
        self._auctions = Partition(AUCTIONS, lease.partition.number)
        self._openings: list[LiveIndex] = []
        heartbeat = Heartbeat()
        self.unloaded = UnloadedGames(lease, clock, heartbeat, self._load)
        self.remote_play = RemotePlayHandler(
            lease, clock, self.games, auction_client, self._ready.requeue, heartbeat, self.unloaded, seatings
        )
        self._sweeper = IdleSweeper(lease, clock, self.games, self.unloaded, self.remote_play)
        self._scheduler = GameScheduler(
            lease, context, self.games, self._ready, self.remote_play, self.unloaded, self._sweeper, auction_client
        )

    async def restore(self, live: dict[Partition, Streams]) -> None:
        self._openings = [self._lease.index_of(partition) for partition in live if partition.topic == TOURNAMENTS]
        own, bids = live[self._lease.partition], live[self._auctions]
        notes, auctions = take_notes(self._lease, own), self._lease.index_of(self._auctions)
        bids |= await auctions.read(list(filter(auctions.is_unloaded, own)))  # their games have been loaded since
        await self._setups.fetch(dict.fromkeys(map(event_of, [*own, *notes])), self._openings)
        async for game_id, summary in in_slices(self._lease.index_of(self._lease.partition).unloaded()):
            since = self.unloaded.outages.takeover
            game = UnloadedGame(game_id, tuple(summary.player_ids), GameClock(self._clock), since)
            game.notes = notes.pop(game_id, None)
            self.unloaded.add(game, summary.wait_ms)
            self._context.has_outside_players = True
            if game.notes or game_id in bids:
                self.unloaded.wake(game_id, wanted=False)
        for game_id, entries in own.items():
            await self._context.in_turn(
                self._resume(game_id, entries, notes.pop(game_id, Notes()), bids.get(game_id, ()))
            )
        for each in notes.values():
            for record in each.facts:
                self._setups.note(record)
            for seated in whole_stream(TableSeated, self._lease.partition, each.latest):
                self._begin(seated, each)
        self._lease.spawn(self.unloaded.keep_loading())

    def _resume(self, game_id: str, entries: Sequence[Entry], notes: Notes, bids: Sequence[Entry]) -> Iterator[None]:
        if game := self._set_up_again(game_id, entries, notes, GameClock(self._clock)):
            yield from game.resume([entry.value for entry in entries], game.clock())
            self._resume_auction(game, bids)
            self._add(game)
            self._carry_on(game, notes)

    async def _load(self, unloaded: UnloadedGame) -> None:
        lease, game_id, outages = self._lease, unloaded.id, self.unloaded.outages
        await lease.durable()
        entries = (await lease.index_of(lease.partition).read([game_id])).get(game_id, [])
        bids = (await lease.index_of(self._auctions).read([game_id])).get(game_id, [])
        await self._setups.fetch([unloaded.tournament_id], self._openings)
        notes = unloaded.notes = unloaded.notes or Notes()
        if game := self._set_up_again(game_id, entries, notes, unloaded.clock):
            with game.clock.stopped_at(unloaded.since):
                await run_in_slices(game.resume([entry.value for entry in entries], game.clock()))
                with outages.last_heartbeat_at(Heartbeat.last_ms):
                    self._resume_auction(game, bids)
        self.unloaded.remove(unloaded)
        if game:
            self._add(game)
            if isinstance(game, TimedGame) and not game.over:
                if unloaded.snapshot:
                    unloaded.snapshot.give_to(game)
                outages.replay(game, unloaded.known_outages)
            self._carry_on(game, notes)
            # Its bots are asked what they had been, before anybody can move.
            self._scheduler.play(game, 1, lambda: False)
            if not unloaded.is_wanted:
                self._sweeper.note_unwanted(game_id)
        lease.wake()

    def _set_up_again(self, game_id: str, entries: Sequence[Entry], notes: Notes, clock: GameClock) -> LiveGame | None:
        """None if it cannot be read, or has to wait for another host."""
        for record in notes.facts:
            self._setups.note(record)
        for first in whole_stream(GameRecord, self._lease.partition, entries[:1]):
            try:
                return self._game(self._setups.for_opening(game_id, first.opening, any(map(stops, notes.facts))), clock)
            except CannotHostError as missing:
                self._defer(waiting := WaitingGame(game_id, first.opening.table.tournament_id, entries, notes), missing)
                if any(map(closes_without_a_key, notes.facts)):
                    self._end_unsigned(waiting)
        return None

    def _resume_auction(self, game: LiveGame, bids: Sequence[Entry]) -> None:
        """Outside players are shown the auction that is running, and its answers so far have been read already."""
        if isinstance(game, TimedGame) and (auction := game.timing.auction):
            for record in whole_stream(AuctionRecord, self._auctions, bids):
                if record.HasField("taken") and game.awaits_auction(record.number):
                    game.note_answer(record.taken, game.clock())
            game.ask_for_bids_again(auction.answers)

    def _carry_on(self, game: LiveGame, notes: Notes) -> None:
        self.remote_play.connections.add(game)
        for closed in whole_stream(AuctionRecord, self._lease.partition, notes.latest):
            self._on_auction(closed)
        self._catch_up(game, notes)

    def _catch_up(self, game: LiveGame, notes: Notes) -> None:
        for record in notes.facts:
            apply_act(record, {game.id: game})
        close_notes(self._lease, game.id, notes)

    async def prepare(self, batch: EntryBatch) -> None:
        keys = dict.fromkeys(entry.key for entry in batch.entries)
        if batch.partition.topic == TOURNAMENTS:
            await self._setups.fetch(keys, [self._lease.index_of(batch.partition)])
        else:  # a game is unloaded only while no bid is on its way, so this is rare
            while game_id := next((key for key in keys if key in self.unloaded), ""):
                await self.unloaded.load(game_id)

    def react(self, batch: EntryBatch) -> None:
        if batch.partition.topic == AUCTIONS:
            for step in readable(AuctionRecord, batch):
                self._on_auction(step)
        else:
            for fact in readable(TournamentRecord, batch):
                self._on_tournament(fact)

    def _on_tournament(self, record: TournamentRecord) -> None:
        self._setups.note(record)
        unloaded = self.unloaded.of_tournament(record.tournament_id)
        if record.seal:
            if opening := self._setups.forget(record.tournament_id):
                first = TournamentRecord(tournament_id=record.tournament_id, opening=opening)
                for waiting in self._waiting_in(record.tournament_id):
                    note_fact(self._lease, waiting.id, waiting.notes, first)
                self._keep_for(unloaded.values(), first)
        elif record.HasField("act"):
            for game in apply_act(record, self.games):
                self._ready.add(game)
            for waiting in affected_games(record, self.waiting):
                self._keep_act(waiting, record)
            self._keep_for(affected_games(record, unloaded), record)
        elif record.HasField("table_seated") and self._lease.owns(record.table_seated.game_id):
            self._begin(record.table_seated, Notes())
        elif closes_without_a_key(record):
            for waiting in self._waiting_in(record.tournament_id):
                self._end_unsigned(waiting)
            self._keep_for(unloaded.values(), record)

    def _keep_for(self, games: Iterable[UnloadedGame], record: TournamentRecord) -> None:
        """They are loaded in the background, so that an act for thousands of them holds up no other input."""
        for game in games:
            game.notes = game.notes or Notes()
            note_fact(self._lease, game.id, game.notes, record)
            self.unloaded.wake(game.id, wanted=False)

    def _begin(self, seated: TableSeated, notes: Notes) -> None:
        try:
            game = self._game(self._setups.for_table(seated), GameClock(self._clock))
        except CannotHostError as missing:
            self._defer(waiting := WaitingGame(seated.game_id, seated.table.tournament_id, (), notes), missing)
            if not notes.latest:
                note_latest(self._lease, waiting, seated.SerializeToString())
            return
        self._add(game)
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
        note_fact(self._lease, game.id, game.notes, record)
        if stops(record) and not game.entries:
            self._give_up(game)
        elif stops(record):  # that takes no bot, so this owner may be able to
            del self.waiting[game.id]
            for _ in self._resume(game.id, game.entries, game.notes, ()):
                pass

    def _end_unsigned(self, game: WaitingGame) -> None:
        if game.entries:
            end_unsigned(self._lease, game, self._clock())
        self._give_up(game)

    def _give_up(self, game: WaitingGame) -> None:
        del self.waiting[game.id]
        close_notes(self._lease, game.id, game.notes)
        self.remote_play.connections.note_end(game.id)

    def _game(self, setup: GameSetup, clock: GameClock) -> LiveGame:
        write, timed = self.remote_play.write, setup.opening.HasField("clock")
        return TimedGame(setup, write, self.remote_play.heartbeat, clock) if timed else LiveGame(setup, write, clock)

    def _add(self, game: LiveGame) -> None:
        self.games[game.id] = game
        self._context.has_outside_players |= isinstance(game, TimedGame)
        self.remote_play.connections.find_followers(game)  # before the game's first record
        self._ready.add(game)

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
        self._setups.trim()
        more_to_unload = self._sweeper.work(self._ready)
        return self._scheduler.work() or more_to_unload
