"""The auction service's RPC, and its writer."""

from rentier.auction.handler import AuctionHandler
from rentier.platform.clock import Clock
from rentier.platform.log import AUCTIONS, GAMES, Log, Partition
from rentier.platform.runtime.lease import PartitionLease
from rentier.platform.runtime.progress import Streams
from rentier.platform.runtime.writer import Writer, WriterConfig
from rentier.v1.auction_service_pb2 import SubmitRequest, SubmitResponse


class AuctionService:
    projectors = ()

    def __init__(self, log: Log, clock: Clock) -> None:
        async def set_up(lease: PartitionLease, live: dict[Partition, Streams]) -> AuctionHandler:
            lease.pace_input()  # an auction's first bid fetches the record that opens it
            return AuctionHandler(lease, clock, live[lease.partition])

        self._writer = Writer(
            log,
            WriterConfig(
                writes=AUCTIONS,
                reads_own_share_of=[GAMES],
                remembers=[AUCTIONS],
                set_up=set_up,
                prepare=AuctionHandler.prepare,
            ),
        )
        self.writers = [self._writer]

    async def submit(self, request: SubmitRequest) -> SubmitResponse:
        """Judges answers in order. The auction closes with the last one that it waits for."""
        return await (await self._writer.handler_for(request.game_id)).submit(request)
