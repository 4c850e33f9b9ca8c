"""The live games of one partition."""

import asyncio
import logging
from collections import deque
from typing import Protocol

from rentier.errors import RentierError
from rentier.game.fixtures import Fixtures
from rentier.game.match import Fixture, Match
from rentier.log import AUCTIONS, TOURNAMENTS, Page, Partition
from rentier.runtime.clock import Clock
from rentier.runtime.metrics import COMMANDS
from rentier.runtime.progress import Streams
from rentier.runtime.reading import readable, whole_stream
from rentier.runtime.retry import pauses
from rentier.runtime.tenure import Tenure
from rentier.v1.auction_pb2 import AuctionRecord
from rentier.v1.auction_service_pb2 import SubmitRequest, SubmitResponse
from rentier.v1.game_pb2 import GameRecord, TableRef
from rentier.v1.tournament_pb2 import TournamentRecord

# How far bots may play ahead of the log. It bounds a commit's size, and how long everything else waits for it.
_MOVES_PER_COMMIT = 1024
_MOVES_PER_GO = 256
_MOVES = COMMANDS.labels("game")
_logger = logging.getLogger(__name__)


class Auctioneer(Protocol):
    async def submit(self, request: SubmitRequest) -> SubmitResponse: ...


class GameDesk:
    def __init__(self, tenure: Tenure, clock: Clock, fixtures: Fixtures, auctioneer: Auctioneer) -> None:
        self._tenure, self._clock, self._fixtures, self._auctioneer = tenure, clock, fixtures, auctioneer
        self._matches: dict[str, Match] = {}
        self._ready: deque[Match] = deque()

    @property
    def live_games(self) -> int:
        return len(self._matches)

    async def restore(self, live: dict[Partition, Streams]) -> None:
        for partition, streams in live.items():
            if partition.topic == TOURNAMENTS:
                for entries in streams.values():
                    for record in whole_stream(TournamentRecord, partition, entries[:1]):
                        self._note_opening(record)
        for game_id, entries in live[self._tenure.partition].items():
            for first in whole_stream(GameRecord, self._tenure.partition, entries[:1]):
                if self._can_host(game_id, first.opening.table):
                    match = self._add(self._fixtures.for_opening(game_id, first.opening))
                    match.resume([entry.value for entry in entries], self._clock())
            await asyncio.sleep(0)

    def react(self, page: Page) -> None:
        if page.partition.topic == AUCTIONS:
            for step in readable(AuctionRecord, page):
                self._on_auction(step)
        else:
            for fact in readable(TournamentRecord, page):
                self._on_tournament(fact)

    def _on_tournament(self, record: TournamentRecord) -> None:
        self._note_opening(record)
        if record.seal:
            self._fixtures.tournaments.pop(record.tournament_id, None)
        elif record.HasField("table_seated"):
            seated = record.table_seated
            if self._tenure.owns(seated.game_id) and self._can_host(seated.game_id, seated.table):
                self._add(self._fixtures.for_table(seated)).start(self._clock())

    def _note_opening(self, record: TournamentRecord) -> None:
        if record.HasField("opening"):
            self._fixtures.tournaments[record.tournament_id] = record.opening

    def _can_host(self, game_id: str, table: TableRef) -> bool:
        if table.tournament_id not in self._fixtures.tournaments:
            _logger.error("A game cannot be played, as its tournament's opening is missing.", extra={"game": game_id})
        return table.tournament_id in self._fixtures.tournaments

    def _add(self, fixture: Fixture) -> Match:
        match = self._matches[fixture.game_id] = Match(fixture, self._tenure.add)
        self._ready.append(match)
        return match

    def _on_auction(self, record: AuctionRecord) -> None:
        if record.HasField("closed") and (match := self._matches.get(record.game_id)) and not match.over:
            match.settle(record.number, record.closed, self._clock())
            _MOVES.inc()
            self._ready.append(match)

    def work(self) -> bool:
        allowance, now_ms = _MOVES_PER_COMMIT, self._clock()
        while self._ready and allowance > 0:
            match = self._ready.popleft()
            moves, bids = match.play(_MOVES_PER_GO, now_ms)
            allowance -= moves
            if match.over:
                self._matches.pop(match.id, None)
            elif bids is not None:
                self._tenure.spawn(self._submit(match, bids))
            elif moves:
                self._ready.append(match)
        _MOVES.inc(_MOVES_PER_COMMIT - allowance)
        return bool(self._ready)

    async def _submit(self, match: Match, bids: SubmitRequest) -> None:
        """The result comes back on the log. After a failure or a takeover the same bids go again, and count once."""
        await self._tenure.durable()
        for pause_s in pauses(0.1, 1):
            if not match.awaits_auction(bids.number):
                return
            try:
                await self._auctioneer.submit(bids)
                return
            except RentierError as error:
                ids = {"game": match.id, "auction": bids.number, "commands": [x.command_id for x in bids.submissions]}
                _logger.warning("Bids will be sent again: %s", error, extra=ids)
            await asyncio.sleep(pause_s)
