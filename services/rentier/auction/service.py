"""The auction service, as others see it."""

from rentier.auction.desk import AuctionDesk
from rentier.log import AUCTIONS, GAMES, Log, Partition
from rentier.runtime.clock import Clock
from rentier.runtime.progress import Streams
from rentier.runtime.tenure import Tenure
from rentier.runtime.writer import Role, Writer
from rentier.v1.auction_service_pb2 import SubmitRequest, SubmitResponse


class AuctionService:
    projectors = ()

    def __init__(self, log: Log, clock: Clock) -> None:
        async def set_up(tenure: Tenure, live: dict[Partition, Streams]) -> AuctionDesk:
            return AuctionDesk(tenure, clock, live[tenure.partition])

        self._writer = Writer(
            log, Role(writes=AUCTIONS, reads_own_share_of=[GAMES], remembers=[AUCTIONS], set_up=set_up)
        )
        self.writers = [self._writer]

    async def submit(self, request: SubmitRequest) -> SubmitResponse:
        """Judges answers in order. The auction closes with the last one that it waits for."""
        return await (await self._writer.desk_for(request.game_id)).submit(request)
