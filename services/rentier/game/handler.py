"""The live games of one partition."""

import logging
from collections.abc import Iterator, Sequence

from rentier.errors import RentierError
from rentier.game.context import GameContext
from rentier.game.director_acts import concerned, obey, stops
from rentier.game.game_clock import GameClock
from rentier.game.hosted_auction import Auctioneer
from rentier.game.live_game import GameSetup, LiveGame
from rentier.game.queue import GameQueue
from rentier.game.remote_play import RemotePlayHandler
from rentier.game.setup import GameSetups, LackError
from rentier.game.timed_game import TimedGame
from rentier.game.waiting import Notes, WaitingGame, close_notes, end_unsigned, note_fact, note_latest, take_notes
from rentier.platform.clock import Clock, steady_clock
from rentier.platform.log import AUCTIONS, TOURNAMENTS, Entry, EntryBatch, Partition
from rentier.platform.metrics import COMMANDS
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
_MOVES_PER_GO = 256
_GO_MS = 100
_MOVES = COMMANDS.labels("game")
_logger = logging.getLogger(__name__)


class GameHandler:
    def __init__(
        self, lease: PartitionLease, clock: Clock, fixtures: GameSetups, auctioneer: Auctioneer, shared: GameContext
    ) -> None:
        self._lease, self._clock, self._fixtures = lease, clock, fixtures
        self._auctioneer, self._shared = auctioneer, shared
        self._matches: dict[str, LiveGame] = {}
        self._ready = GameQueue()
        self._waiting: dict[str, WaitingGame] = {}
        self.remote_play = RemotePlayHandler(lease, clock, self._matches, auctioneer, self._stir)

    @property
    def live_games(self) -> int:
        return len(self._matches)

    @property
    def waiting_games(self) -> int:
        return len(self._waiting)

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
            await self._shared.in_turn(self._resume(game_id, entries, notes.pop(game_id, Notes())))
        # Outside players are shown the auction that is running, and its answers so far have been read already.
        auctions = Partition(AUCTIONS, self._lease.partition.number)
        for game_id, entries in live[auctions].items():
            for step in whole_stream(AuctionRecord, auctions, entries if game_id in self._matches else ()):
                self._on_auction(step)
        for each in notes.values():
            for seated in whole_stream(TableSeated, self._lease.partition, each.latest):
                self._begin(seated, each)

    def _resume(self, game_id: str, entries: Sequence[Entry], notes: Notes) -> Iterator[None]:
        for first in whole_stream(GameRecord, self._lease.partition, entries[:1]):
            try:
                match = self._add(self._fixtures.for_opening(game_id, first.opening, any(map(stops, notes.facts))))
            except LackError as lack:
                self._put_off(WaitingGame(game_id, first.opening.table.tournament_id, entries, notes), lack)
                return
            yield from match.resume([entry.value for entry in entries], match.clock())
            self.remote_play.admit(match)
            for closed in whole_stream(AuctionRecord, self._lease.partition, notes.latest):
                self._on_auction(closed)
            self._catch_up(match, notes)

    def _catch_up(self, match: LiveGame, notes: Notes) -> None:
        for record in notes.facts:
            obey(record, {match.id: match})
        close_notes(self._lease, match.id, notes)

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
            opening = self._fixtures.forget(record.tournament_id)
            for game in self._waiting_in(record.tournament_id) if opening else ():
                note_fact(self._lease, game, TournamentRecord(tournament_id=record.tournament_id, opening=opening))
        elif record.HasField("act"):
            for match in obey(record, self._matches):
                self._ready.stir(match)
            for game in concerned(record, self._waiting):
                self._keep_act(game, record)
        elif record.HasField("table_seated") and self._lease.owns(record.table_seated.game_id):
            self._begin(record.table_seated, Notes())
        elif record.HasField("closing") and not record.closing.dice_secret:
            for game in self._waiting_in(record.tournament_id):
                if game.entries:
                    end_unsigned(self._lease, game, self._clock())
                self._give_up(game)

    def _note_opening(self, record: TournamentRecord) -> None:
        if record.HasField("opening"):
            self._fixtures.note(record.tournament_id, record.opening)

    def _begin(self, seated: TableSeated, notes: Notes) -> None:
        try:
            match = self._add(self._fixtures.for_table(seated))
        except LackError as lack:
            self._put_off(game := WaitingGame(seated.game_id, seated.table.tournament_id, (), notes), lack)
            if not notes.latest:
                note_latest(self._lease, game, seated.SerializeToString())
            return
        match.start(match.clock())
        self.remote_play.admit(match)
        match.remove(seated.removed, match.clock())
        self._catch_up(match, notes)

    def _put_off(self, game: WaitingGame, lack: LackError) -> None:
        self._waiting[game.id] = game
        self._shared.warn_once(f"Games of tournament {game.tournament_id} wait for a host with {lack}.", game.id)

    def _waiting_in(self, tournament_id: str) -> list[WaitingGame]:
        return [game for game in self._waiting.values() if game.tournament_id == tournament_id]

    def _keep_act(self, game: WaitingGame, record: TournamentRecord) -> None:
        note_fact(self._lease, game, record)
        if stops(record) and not game.entries:
            self._give_up(game)
        elif stops(record):  # that takes no bot, so this owner may be able to
            del self._waiting[game.id]
            for _ in self._resume(game.id, game.entries, game.notes):
                pass

    def _give_up(self, game: WaitingGame) -> None:
        del self._waiting[game.id]
        close_notes(self._lease, game.id, game.notes)
        self.remote_play.note_end(game.id)

    def _add(self, fixture: GameSetup) -> LiveGame:
        write, timed = self.remote_play.write, fixture.opening.HasField("clock")
        clock = GameClock(self._clock)
        match = (
            TimedGame(fixture, write, self.remote_play.heartbeat, clock) if timed else LiveGame(fixture, write, clock)
        )
        self._matches[match.id] = match
        self.remote_play.expect(match)
        self._ready.stir(match)
        return match

    def _stir(self, match: LiveGame) -> None:
        self._ready.stir(match)
        self._lease.wake()

    def _on_auction(self, record: AuctionRecord) -> None:
        match = self._matches.get(record.game_id)
        if record.game_id in self._waiting and record.HasField("closed"):
            note_latest(self._lease, self._waiting[record.game_id], record.SerializeToString())
        elif match is None or not match.awaits_auction(record.number):
            return
        elif record.HasField("closed"):
            match.settle(record.number, record.closed, match.clock())
            _MOVES.inc()
            self._ready.stir(match)
        elif record.HasField("taken") and isinstance(match, TimedGame):
            match.note_answer(record.taken, match.clock())
            self._ready.stir(match)

    def work(self) -> bool:
        began_ms, allowance = steady_clock(), _MOVES_PER_COMMIT

        def in_time() -> bool:
            return steady_clock() - began_ms < _GO_MS

        while self._ready and allowance > 0 and in_time():
            match = self._ready.take()
            moves, bids = match.play(_MOVES_PER_GO, match.clock(), in_time)
            allowance -= moves
            self.remote_play.note_change(match)
            if match.over:
                if self._matches.pop(match.id, None):
                    self._lease.spawn(self._announce_the_end(match.id))
            elif bids is not None:
                self._lease.spawn(self._submit(match, bids))
            elif moves:
                self._ready.stir(match)
        _MOVES.inc(_MOVES_PER_COMMIT - allowance)
        self.remote_play.publish()
        return bool(self._ready)

    async def _announce_the_end(self, game_id: str) -> None:
        await self._lease.durable()
        _logger.info("A game is over.", extra={"game": game_id})

    async def _submit(self, match: LiveGame, bids: SubmitRequest) -> None:
        """The result comes back on the log. After a failure or a takeover the same bids go again, and count once."""
        await self._lease.durable()
        retry = Retry(0.1, 1)
        while match.awaits_auction(bids.number):
            try:
                replies = (await self._auctioneer.submit(bids)).replies
                if refusals := [reply.refusal for reply in replies if match.cannot_go_on_after(reply)]:
                    await self._halt_unless_settled(match, bids.number, refusals[0])
                return
            except RentierError as error:
                ids = {"game": match.id, "auction": bids.number, "commands": [x.command_id for x in bids.submissions]}
                _logger.warning("Bids will be sent again: %s", error, extra=ids)
            await retry.pause()

    async def _halt_unless_settled(self, match: LiveGame, number: int, refusal: str) -> None:
        """These bids are legal, so either their auction has closed already, or no result will ever come."""
        await self._lease.caught_up(Partition(AUCTIONS, self._lease.partition.number))
        if match.awaits_auction(number):
            match.halt(match.clock(), f"the auction service refuses the bids: {refusal}")
            self._stir(match)
