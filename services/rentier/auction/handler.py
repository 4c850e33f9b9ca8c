"""Opens the auctions of one partition, judges their bids, and writes each result."""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import dataclass, field

from rentier.platform.clock import Clock
from rentier.platform.log import GAMES, Entry, EntryBatch, Partition
from rentier.platform.metrics import COMMANDS
from rentier.platform.runtime.game_runs import runs_in
from rentier.platform.runtime.idle import IdleDetector
from rentier.platform.runtime.lease import PartitionLease
from rentier.platform.runtime.progress import Streams
from rentier.platform.runtime.reading import decode_or_report, readable
from rentier.records.chain import is_seal
from rentier.records.mapping import from_message
from rentier.rules.bidding import Bidding
from rentier.rules.commands import Answer
from rentier.rules.events import BANK, AuctionOpened
from rentier.rules.refusals import Code, Refusal
from rentier.v1.auction_pb2 import AuctionRecord, AuctionResult, Submission
from rentier.v1.auction_service_pb2 import Reply, SubmitRequest, SubmitResponse
from rentier.v1.game_pb2 import DECISION_KIND_AUCTION, GameRecord

_logger = logging.getLogger(__name__)


@dataclass
class _RunningAuction:
    bidding: Bidding
    taken: dict[tuple[int, str], Submission] = field(default_factory=dict)  # by seat and command id, in order


class AuctionHandler:
    def __init__(self, lease: PartitionLease, clock: Clock, live: Streams) -> None:
        self._lease, self._clock = lease, clock
        self._auctions: dict[str, _RunningAuction] = {}
        self._index, self._idle = lease.index_of(lease.partition), IdleDetector()
        self._unloaded = {game_id for game_id, _ in self._index.unloaded()}
        self._loading = asyncio.Lock()
        self._resume(live)

    def _resume(self, streams: Streams) -> None:
        for entries in streams.values():
            for record in readable(AuctionRecord, EntryBatch(self._lease.partition, 0, 0, entries)):
                self._apply(record)

    async def _load(self, game_id: str) -> None:
        while game_id in self._unloaded:
            async with self._loading:
                if game_id in self._unloaded:
                    await self._lease.durable()
                    self._resume(await self._index.read([game_id]))
                    self._unloaded.remove(game_id)

    async def prepare(self, batch: EntryBatch) -> None:
        """The seal of a game closes its auction."""
        while self._unloaded and (
            ended := [key for _, key, value in batch.entries if key in self._unloaded and is_seal(value)]
        ):
            await self._load(ended[0])

    def react(self, batch: EntryBatch) -> None:
        for run in runs_in(batch):
            self._follow_game(batch.partition, run)

    def _follow_game(self, partition: Partition, run: Sequence[Entry]) -> None:
        """A game goes no further until its auction is closed, so only the last of its records can matter."""
        for entry in reversed(run):
            if (record := decode_or_report(GameRecord, partition, entry)) is None:
                continue
            if record.seal and record.game_id in self._auctions:
                self._close(record.game_id, AuctionResult(winner=BANK))  # the game was halted
            if record.waiting.kind != DECISION_KIND_AUCTION:
                return
            for event in record.events:
                if event.HasField("auction_opened"):
                    terms = event.auction_opened
                    self._write(AuctionRecord(game_id=record.game_id, number=terms.number, opened=terms))
                    return

    def work(self) -> bool:
        for game_id in self._idle.idle_among(self._auctions):
            del self._auctions[game_id]
            self._unloaded.add(game_id)
            self._index.unload(game_id)
        return False

    async def submit(self, request: SubmitRequest) -> SubmitResponse:
        if self._running(request) is None and request.game_id not in self._unloaded:
            # The first answer usually arrives before the record that opens its auction has been read.
            await self._lease.caught_up(Partition(GAMES, self._lease.partition.number))
        await self._load(request.game_id)
        auction = self._running(request)
        if auction and request.HasField("after") and request.after != len(auction.taken):
            await self._lease.confirm_ownership()
            overtaken = Reply(refusal_code="overtaken", refusal="Another answer came first.")
            return SubmitResponse(replies=[overtaken] * len(request.submissions))
        refusals = [self._judge(request, auction, submission) for submission in request.submissions]
        if auction and not auction.bidding.awaited():
            winner, price = auction.bidding.result()
            self._close(request.game_id, AuctionResult(taken=auction.taken.values(), winner=winner, price=price))
        await (self._lease.confirm_ownership() if any(refusals) else self._lease.durable())
        commands = [submission.command_id for submission in request.submissions]
        ids = {"game": request.game_id, "auction": request.number, "commands": commands}
        _logger.info("Answers were judged.", extra=ids | {"refusals": [each and each.code for each in refusals]})
        return SubmitResponse(replies=[Reply(refusal_code=r.code, refusal=str(r)) if r else Reply() for r in refusals])

    def _running(self, request: SubmitRequest) -> _RunningAuction | None:
        auction = self._auctions.get(request.game_id)
        return auction if auction and auction.bidding.terms.number == request.number else None

    def _judge(self, request: SubmitRequest, auction: _RunningAuction | None, submission: Submission) -> Refusal | None:
        if auction is None:
            return Refusal(Code.AUCTION_CLOSED, f"Auction {request.number} of that game is not running.")
        if (submission.answer.seat, submission.command_id) in auction.taken:
            return None
        refusal = auction.bidding.refusal(from_message(Answer, submission.answer))
        if refusal is None:
            self._write(AuctionRecord(game_id=request.game_id, number=request.number, taken=submission))
            COMMANDS.labels("auction").inc()
        return refusal

    def _close(self, game_id: str, result: AuctionResult) -> None:
        self._write(AuctionRecord(game_id=game_id, number=self._auctions[game_id].bidding.terms.number, closed=result))

    def _write(self, record: AuctionRecord) -> None:
        record.time_ms = self._clock()
        self._lease.add(record.game_id, record.SerializeToString())
        self._apply(record)

    def _apply(self, record: AuctionRecord) -> None:
        self._idle.note_use(record.game_id)
        if record.HasField("opened"):
            self._auctions[record.game_id] = _RunningAuction(Bidding(from_message(AuctionOpened, record.opened)))
        elif record.game_id not in self._auctions:
            pass  # its opening cannot be read, so its bids are refused, and the game halts
        elif record.HasField("taken"):
            auction, taken = self._auctions[record.game_id], record.taken
            auction.bidding.take(from_message(Answer, taken.answer))
            auction.taken[taken.answer.seat, taken.command_id] = taken
        else:
            del self._auctions[record.game_id]
