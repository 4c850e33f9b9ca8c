"""The live games of one partition."""

import asyncio
from collections import deque
from typing import Protocol

from rentier.game.fixtures import Fixtures
from rentier.game.match import Match
from rentier.log import AUCTIONS, TOURNAMENTS, Entry, Page, Partition
from rentier.runtime.clock import Clock
from rentier.runtime.progress import Streams
from rentier.runtime.reading import decode
from rentier.runtime.tenure import Tenure
from rentier.v1.auction_pb2 import AuctionRecord, SubmitRequest, SubmitResponse
from rentier.v1.game_pb2 import GameRecord
from rentier.v1.tournament_pb2 import TournamentRecord

# How far bots may play ahead of the log. It bounds a commit's size, and how long everything else waits for it.
_MOVES_PER_COMMIT = 1024
_MOVES_PER_GO = 256


class Auctioneer(Protocol):
    async def submit(self, request: SubmitRequest) -> SubmitResponse: ...


class GameDesk:
    def __init__(self, tenure: Tenure, clock: Clock, fixtures: Fixtures, auctioneer: Auctioneer) -> None:
        self._tenure, self._clock, self._fixtures, self._auctioneer = tenure, clock, fixtures, auctioneer
        self._matches: dict[str, Match] = {}
        self._ready: deque[Match] = deque()

    async def restore(self, live: dict[Partition, Streams]) -> None:
        for partition, streams in live.items():
            if partition.topic == TOURNAMENTS:
                for key, entries in streams.items():
                    self._fixtures.tournaments[key] = decode(TournamentRecord, partition, entries[0]).opening
        for game_id, entries in live[self._tenure.partition].items():
            opening = decode(GameRecord, self._tenure.partition, entries[0]).opening
            match = Match(self._fixtures.for_opening(game_id, opening), self._tenure.add)
            match.resume([entry.value for entry in entries], self._clock())
            self._matches[game_id] = match
            self._ready.append(match)
            await asyncio.sleep(0)

    def react(self, page: Page) -> None:
        react_to = self._on_auction if page.partition.topic == AUCTIONS else self._on_tournament
        for entry in page.entries:
            react_to(page.partition, entry)

    def _on_tournament(self, partition: Partition, entry: Entry) -> None:
        record = decode(TournamentRecord, partition, entry)
        if record.HasField("opening"):
            self._fixtures.tournaments[entry.key] = record.opening
        elif record.seal:
            self._fixtures.tournaments.pop(entry.key, None)
        elif record.HasField("table_seated") and self._tenure.owns(record.table_seated.game_id):
            match = Match(self._fixtures.for_table(record.table_seated), self._tenure.add)
            match.start(self._clock())
            self._matches[match.id] = match
            self._ready.append(match)

    def _on_auction(self, partition: Partition, entry: Entry) -> None:
        record = decode(AuctionRecord, partition, entry)
        if record.HasField("closed") and (match := self._matches.get(entry.key)) and not match.over:
            match.settle(record.number, record.closed, self._clock())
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
                self._tenure.spawn(self._submit(bids))
            elif moves:
                self._ready.append(match)
        return bool(self._ready)

    async def _submit(self, bids: SubmitRequest) -> None:
        """The result comes back on the log. After a takeover the same bids go again, and count once."""
        await self._tenure.durable()
        await self._auctioneer.submit(bids)
