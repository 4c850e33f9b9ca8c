"""Every service on one log and one database, calling each other directly."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager

from rentier.archive.service import ArchiveService
from rentier.auction.service import AuctionService
from rentier.bank.service import BankService
from rentier.bots.roster import Listing
from rentier.game.service import GameService
from rentier.log import Log
from rentier.notification.service import NotificationService
from rentier.records.keys import Keyring
from rentier.runtime.clock import system_clock
from rentier.runtime.database import Database
from rentier.runtime.service import Service
from rentier.tournament.service import TournamentService


class Services:
    """They answer queries as soon as they are made, and write only while `running`."""

    def __init__(self, log: Log, database: Database, keys: Keyring, roster: Mapping[str, Listing]) -> None:
        self._log = log
        self.archive = ArchiveService(log, database)
        self.auction = AuctionService(log, system_clock)
        self.bank = BankService(log, database, system_clock, self.archive)
        self.game = GameService(log, system_clock, keys, roster, self.auction)
        self.notification = NotificationService(log, database, self.archive)
        self.tournament = TournamentService(log, database, system_clock, keys, secrets.token_bytes)
        every: list[Service] = [self.archive, self.auction, self.bank, self.game, self.notification, self.tournament]
        self.projectors = [projector for service in every for projector in service.projectors]
        self._writers = [writer for service in every for writer in service.writers]

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Owns every partition, and follows the log. If anything fails, all of it stops."""
        async with asyncio.TaskGroup() as group:
            jobs = [writer.own(number) for writer in self._writers for number in range(self._log.partition_count)]
            tasks = [group.create_task(job) for job in (*jobs, *(projector.run() for projector in self.projectors))]
            yield
            for task in tasks:
                task.cancel()
