"""Holds back a new instance during an upgrade, until the instances that could not work beside it have stopped."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from functools import partial

from rentier.platform.log import AUDITS, GAMES, partitions_of
from rentier.platform.log.kafka.checkpoints import GENERATION
from rentier.platform.log.kafka.group import GroupDirectory, Membership, Release
from rentier.platform.log.kafka.log import KafkaLog
from rentier.platform.retry import Retry
from rentier.platform.runtime.service import Service
from rentier.server.service_registry import GATEWAY, UPGRADE_ORDER

_POLL_S = 0.2
_FILLING_GAP_S = 1
_logger = logging.getLogger(__name__)


class Standby:
    """A membership that begins once the service's turn has come. `in_process` has the services of this process.

    It waits for the older instances of its own service, and of all before it in `UPGRADE_ORDER`. Meanwhile it fills its
    tables, and the older instances answer queries from theirs.
    """

    def __init__(self, log: KafkaLog, name: str, in_process: Mapping[str, Service], address: str) -> None:
        self.has_begun = asyncio.Event()
        self._log, self._name, self._service, self._in_process = log, name, in_process[name], in_process
        self._release = Release(GENERATION, tuple(projector.version for projector in self._service.projectors))
        self._membership = Membership(log, name, address, self._release, exclusive=name != GATEWAY)
        self._is_next = self._has_tables = False

    @property
    def is_ready(self) -> bool:
        """Whether it waits only for the instances that this process replaces, and could take over from them at once."""
        return self._is_next and self._has_tables

    async def keep(self, assigned: Callable[[set[int]], None]) -> None:
        await self._wait_for_its_turn()
        self.has_begun.set()
        await self._membership.keep(assigned)

    async def confirm(self, number: int) -> None:
        await self._membership.confirm(number)

    async def _wait_for_its_turn(self) -> None:
        filling: asyncio.Task[None] | None = None
        try:
            for service, is_pending, event in self._conditions():
                if await is_pending():
                    _logger.info("Standing by until %s.", event, extra={"service": self._name})
                    self._is_next = service in self._in_process
                    filling = filling or asyncio.create_task(self._fill_tables())
                    while await is_pending():
                        if (await asyncio.wait([filling], timeout=_POLL_S))[0]:
                            await filling  # it ends only by failing
        finally:
            if filling:
                filling.cancel()

    def _conditions(self) -> list[tuple[str, Callable[[], Awaitable[bool]], str]]:
        """Each has a service, a check that is true while this one must wait for it, and what ends the wait."""
        conditions: list[tuple[str, Callable[[], Awaitable[bool]], str]] = []
        for service in UPGRADE_ORDER[: UPGRADE_ORDER.index(self._name)]:
            event = f"the older instances of {service} have stopped"
            conditions.append((service, partial(self._has_older_instances, service), event))
            if (service, self._name) == ("bank", "game"):
                conditions.append((service, self._could_an_older_bank_return, "a new instance of bank has taken over"))
        if self._name != GATEWAY:
            event = f"the instances of {self._name} from another release have stopped"
            conditions.append((self._name, self._has_unlike_instances, event))
        return sorted(conditions, key=lambda condition: condition[0] in self._in_process)

    async def _has_older_instances(self, service: str) -> bool:
        return any(release.generation < GENERATION for release in await GroupDirectory(self._log).releases(service))

    async def _has_unlike_instances(self) -> bool:
        return bool(await GroupDirectory(self._log).releases(self._name) - {self._release})

    async def _could_an_older_bank_return(self) -> bool:
        """It would refuse to certify some new games, and a refusal is final."""
        log = self._log
        written = [partition for partition, end in (await log.ends(partitions_of(log, GAMES))).items() if end]
        if written and await log.generation_of(written[0]) < GENERATION:  # the upgrade has yet to reach the games
            for partition in partitions_of(log, AUDITS):
                if await log.generation_of(partition) < GENERATION:
                    return True
        return False

    async def _fill_tables(self) -> None:
        retry = Retry(0.1, 5, warn=partial(_logger.warning, "The new tables are held up: %s"))
        while True:
            for projector in self._service.projectors:
                await retry.call(projector.catch_up)
                await retry.call(projector.catch_up)  # what the log has gained during a long first pass
            self._has_tables = True
            await asyncio.sleep(_FILLING_GAP_S)
