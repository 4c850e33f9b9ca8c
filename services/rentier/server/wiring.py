"""Makes the registered services in this process, and runs them on the embedded log."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable, Collection, Coroutine, Mapping
from contextlib import asynccontextmanager

from rentier.bots.roster import Listing
from rentier.platform.clock import system_clock
from rentier.platform.log import Log
from rentier.platform.log.restore import RestorableLog
from rentier.platform.runtime.database import Database
from rentier.platform.runtime.service import Service
from rentier.platform.settings import GAMES_AT_ONCE
from rentier.records.keys import Keyring
from rentier.server.backup.service import BackupService
from rentier.server.operator import LookUp, Operator
from rentier.server.resources import Public, Resources
from rentier.server.service_registry import FOR_HOSTING, GATEWAY, REGISTERED, ServiceSet


class Services(ServiceSet):
    """They answer queries as soon as they are made, and write only on the partitions that they are told to work on.

    Only those in `names` are made, and those in `on_demand` once they are asked for. They call each other directly,
    unless `peers` gives proxies for them to call.
    """

    def __init__(
        self,
        log: Log,
        database: Database,
        keys: Keyring,
        roster: Mapping[str, Listing],
        names: Collection[str] = FOR_HOSTING,
        peers: ServiceSet | None = None,
        public: Public | None = None,
        look_up: LookUp | None = None,
        games_at_once: int = GAMES_AT_ONCE,
        on_demand: Collection[str] = (),
    ) -> None:
        super().__init__(self._find)
        self.log, self._names, self._peers = log, {*names, *on_demand}, peers or self
        self._given = Resources(log, database, keys, roster, system_clock, secrets.token_bytes, games_at_once, public)
        self.by_name: dict[str, Service] = {}
        self.backup = BackupService(log)
        self._operator = Operator(log, self._service, look_up)
        for name in sorted(names):
            self._find(name)

    def _find(self, name: str) -> object:
        return self._operator if name == "operator" else self._service(name) or self.by_name[name]

    def _service(self, name: str) -> Service | None:
        """Makes it when it is first asked for, so that the order of registration does not matter."""
        if name in self._names and name not in self.by_name:
            self.by_name[name] = REGISTERED[name].make(self._peers, self._given)
        return self.by_name.get(name)

    @property
    def jobs(self) -> list[Callable[[], Coroutine[None, None, None]]]:
        """The work that belongs to no partition."""
        jobs = [self.gateway.run] if GATEWAY in self.by_name else []
        return [*jobs, self.log.watch_for_a_restore] if isinstance(self.log, RestorableLog) else jobs

    @asynccontextmanager
    async def running(self, only: Collection[str] = (), *, share: int = 0, jobs: int = 1) -> AsyncIterator[None]:
        """Works for all services, or `only` those. If anything fails, all of it stops.

        Several processes divide the partitions between them, but the first keeps the tournaments, which it asks about.
        """
        every = range(self.log.partition_count)
        async with asyncio.TaskGroup() as group:
            tasks = []
            for name, service in self.by_name.items():
                numbers = (() if share else every) if name == "tournament" else every[share::jobs]
                work = [writer.own for writer in service.writers] + [projector.run for projector in service.projectors]
                tasks += [group.create_task(job(n)) for job in work for n in numbers if name in only or not only]
            await asyncio.sleep(0)  # each writer has now begun its claim, and a request will wait for that
            yield
            for task in tasks:
                task.cancel()
