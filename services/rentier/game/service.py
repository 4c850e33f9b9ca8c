"""The game service, as others see it."""

from collections.abc import Mapping

from rentier.bots.roster import Listing
from rentier.game.desk import Auctioneer, GameDesk
from rentier.game.fixtures import Fixtures
from rentier.log import AUCTIONS, GAMES, TOURNAMENTS, Log, Partition
from rentier.records.keys import Keyring
from rentier.runtime.clock import Clock
from rentier.runtime.progress import Streams
from rentier.runtime.tenure import Tenure
from rentier.runtime.writer import Role, Writer


class GameService:
    projectors = ()

    def __init__(
        self, log: Log, clock: Clock, keys: Keyring, roster: Mapping[str, Listing], auctioneer: Auctioneer
    ) -> None:
        async def set_up(tenure: Tenure, live: dict[Partition, Streams]) -> GameDesk:
            desk = GameDesk(tenure, clock, Fixtures(keys, roster), auctioneer)
            await desk.restore(live)
            return desk

        role = Role(
            writes=GAMES,
            reads_own_share_of=[AUCTIONS],
            reads_all_of=[TOURNAMENTS],
            remembers=[GAMES, TOURNAMENTS],
            set_up=set_up,
        )
        self.writers = [Writer(log, role)]
