"""Making the services, and handing each the others that it calls."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable, Collection, Coroutine, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from rentier.archive.service import ArchiveService
from rentier.auction.service import AuctionService
from rentier.bank.service import BankService
from rentier.bots.roster import Listing
from rentier.game.service import GameService
from rentier.notification.service import NotificationService
from rentier.notification.webhook_client import WebhookClient
from rentier.platform.clock import system_clock
from rentier.platform.log import Log
from rentier.platform.runtime.database import Database
from rentier.platform.runtime.service import Service
from rentier.platform.settings import GAMES_AT_ONCE
from rentier.records.keys import Keyring
from rentier.server.operator import LookUp, Operator
from rentier.server.service_names import FOR_HOSTING, GATEWAY
from rentier.tournament.aggregate import Host
from rentier.tournament.service import TournamentService

if TYPE_CHECKING:  # a command that has nothing to do with outside players starts sooner without these
    from rentier.account.service import AccountService
    from rentier.gateway.limits import Limits
    from rentier.gateway.service import GatewayService
    from rentier.platform.tokens import Tokens


@dataclass(frozen=True)
class Public:
    """What it takes to deal with outside players. A process that only hosts bots or answers a query has none of it."""

    tokens: "Tokens"
    limits: "Limits | None" = None
    webhook_client: WebhookClient | None = None


class Services:
    """They answer queries as soon as they are made, and write only on partitions that they are set to work on.

    Only those in `names` are made. They call each other directly, unless `reach` gives a stand-in for each.
    """

    account: "AccountService"
    archive: ArchiveService
    auction: AuctionService
    bank: BankService
    game: GameService
    gateway: "GatewayService | None" = None
    notification: NotificationService
    tournament: TournamentService

    def __init__(
        self,
        log: Log,
        database: Database,
        keys: Keyring,
        roster: Mapping[str, Listing],
        names: Collection[str] = FOR_HOSTING,
        reach: Callable[[str], Any] | None = None,
        public: Public | None = None,
        look_up: LookUp | None = None,
        games_at_once: int = GAMES_AT_ONCE,
    ) -> None:
        self.log = log
        self.by_name: dict[str, Service] = {}
        peer: Callable[[str], Any] = reach or self.by_name.__getitem__
        clock, random_bytes = system_clock, secrets.token_bytes
        webhook_client, accounts = (
            (public.webhook_client, peer("account")) if public and public.webhook_client else (None, None)
        )
        makers: dict[str, Callable[[], Service]] = {
            "archive": lambda: ArchiveService(log, database),
            "auction": lambda: AuctionService(log, clock),
            "bank": lambda: BankService(log, database, clock, peer("archive")),
            "game": lambda: GameService(log, clock, keys, roster, peer("auction"), peer("archive")),
            "notification": lambda: NotificationService(
                log, database, peer("archive"), clock, webhook_client, accounts
            ),
            "tournament": lambda: TournamentService(log, database, Host(keys, clock, games_at_once), random_bytes),
        }
        if public:
            from rentier.account.service import AccountService

            makers["account"] = lambda: AccountService(log, clock, public.tokens, random_bytes)
        if public and (limits := public.limits):
            from rentier.gateway.service import GatewayService

            makers[GATEWAY] = lambda: GatewayService(log, peer, public.tokens, limits, clock, random_bytes)
        for name, make in makers.items():
            if name in names:
                self.by_name[name] = make()
        vars(self).update(self.by_name)
        self.operator = Operator(log, self.by_name, look_up)

    @property
    def jobs(self) -> list[Callable[[], Coroutine[Any, Any, None]]]:
        """The work that belongs to no partition."""
        return [self.gateway.run] if self.gateway else []

    @asynccontextmanager
    async def running(self, only: str = "", *, share: int = 0, jobs: int = 1) -> AsyncIterator[None]:
        """Works for all services, or `only` one. If anything fails, all of it stops.

        Several processes divide the partitions between them, but the first keeps the tournaments, which it asks about.
        """
        every = range(self.log.partition_count)
        async with asyncio.TaskGroup() as group:
            tasks = []
            for name, service in self.by_name.items():
                numbers = (() if share else every) if name == "tournament" else every[share::jobs]
                work = [writer.own for writer in service.writers] + [projector.run for projector in service.projectors]
                tasks += [group.create_task(job(n)) for job in work for n in numbers if only in ("", name)]
            await asyncio.sleep(0)  # each writer has now begun its claim, and a request will wait for that
            yield
            for task in tasks:
                task.cancel()
