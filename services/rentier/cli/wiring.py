"""Making the services, and handing each the others that it calls."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable, Collection, Mapping
from contextlib import asynccontextmanager
from typing import Any

from rentier.archive.service import ArchiveService
from rentier.auction.service import AuctionService
from rentier.bank.service import BankService
from rentier.bots.roster import Listing
from rentier.cli.operator import Operator
from rentier.cli.service_names import SERVICES
from rentier.game.service import GameService
from rentier.log import Log
from rentier.notification.service import NotificationService
from rentier.records.keys import Keyring
from rentier.runtime.clock import system_clock
from rentier.runtime.database import Database
from rentier.runtime.service import Service
from rentier.tournament.service import TournamentService


class Services:
    """They answer queries as soon as they are made, and write only on partitions that they are set to work on.

    Only those in `names` are made. They call each other directly, unless `reach` gives a stand-in for each.
    """

    archive: ArchiveService
    auction: AuctionService
    bank: BankService
    game: GameService
    notification: NotificationService
    tournament: TournamentService

    def __init__(
        self,
        log: Log,
        database: Database,
        keys: Keyring,
        roster: Mapping[str, Listing],
        names: Collection[str] = SERVICES,
        reach: Callable[[str], Any] | None = None,
    ) -> None:
        self.log = log
        self.by_name: dict[str, Service] = {}
        peer: Callable[[str], Any] = reach or self.by_name.__getitem__
        makers: dict[str, Callable[[], Service]] = {
            "archive": lambda: ArchiveService(log, database),
            "auction": lambda: AuctionService(log, system_clock),
            "bank": lambda: BankService(log, database, system_clock, peer("archive")),
            "game": lambda: GameService(log, system_clock, keys, roster, peer("auction"), peer("archive")),
            "notification": lambda: NotificationService(log, database, peer("archive")),
            "tournament": lambda: TournamentService(log, database, system_clock, keys, secrets.token_bytes),
        }
        for name, make in makers.items():
            if name in names:
                self.by_name[name] = make()
        vars(self).update(self.by_name)
        self.operator = Operator(log, self.by_name)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Works on every partition. If anything fails, all of it stops."""
        async with asyncio.TaskGroup() as group:
            jobs = [writer.own for service in self.by_name.values() for writer in service.writers]
            jobs += [projector.run for service in self.by_name.values() for projector in service.projectors]
            tasks = [group.create_task(job(number)) for job in jobs for number in range(self.log.partition_count)]
            await asyncio.sleep(0)  # each writer has now begun its claim, and a request will wait for that
            yield
            for task in tasks:
                task.cancel()
