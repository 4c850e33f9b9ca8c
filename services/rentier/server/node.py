"""Runs this process's partitions of each service, and reports its readiness and its lag."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection, Mapping

from rentier.errors import StorageError
from rentier.platform.log import TOPICS, Log, partitions_of
from rentier.platform.log.kafka.group import GroupDirectory
from rentier.platform.log.kafka.log import KafkaLog
from rentier.platform.metrics import CONSUMER_LAG, KAFKA_RISKS
from rentier.platform.runtime.partition_runner import PartitionRunner
from rentier.server.service_registry import GATEWAY
from rentier.server.standby import Standby
from rentier.server.wiring import Services

_MONITOR_S = 2
_CHECK_TOPICS_S = 20
_logger = logging.getLogger(__name__)


class _OnlyMember:
    """On the embedded log, one process owns every partition."""

    is_ready = False  # it never stands by

    def __init__(self, log: Log) -> None:
        self._log = log

    async def keep(self, assigned: Callable[[set[int]], None]) -> None:
        assigned(set(range(self._log.partition_count)))
        await asyncio.Future()

    async def confirm(self, number: int) -> None:
        pass


class ServiceDirectory:
    """Finds the instances of a service, and their partitions. `address` is this process's own, once it listens."""

    def __init__(self, log: Log, names: Collection[str]) -> None:
        self.address = ""
        self._log, self._names = log, names

    async def of(self, service: str) -> Mapping[str, list[int]]:
        if isinstance(self._log, KafkaLog):
            return await GroupDirectory(self._log).copies(service)
        return {self.address: list(range(self._log.partition_count))} if service in self._names else {}


class Node:
    def __init__(
        self, log: Log, services: Services, address: str, set_ready: Callable[[bool], Awaitable[None]]
    ) -> None:
        self.has_been_ready = asyncio.Event()
        self._log, self._jobs, self._set_ready = log, services.jobs, set_ready
        self._runners: dict[PartitionRunner, Standby | _OnlyMember] = {}
        for name, service in services.by_name.items():
            member = Standby(log, name, services.by_name, address) if isinstance(log, KafkaLog) else _OnlyMember(log)
            self._runners[PartitionRunner(name, service, member.confirm)] = member

    async def run(self) -> None:
        """When it is cancelled, it stops its work and leaves its groups, and the other instances take over at once."""
        try:
            async with asyncio.TaskGroup() as group:
                for runner, member in self._runners.items():
                    group.create_task(self._stay_in_group(runner, member))
                for job in self._jobs:
                    group.create_task(self._once_the_gateway_has_begun(job))
                if isinstance(self._log, KafkaLog):
                    group.create_task(_check_topics_regularly(self._log))
                await asyncio.sleep(0)  # on the embedded log it has now joined, and the first check finds it ready
                await self._monitor()
        finally:
            await self._set_ready(False)

    async def _once_the_gateway_has_begun(self, job: Callable[[], Awaitable[None]]) -> None:
        for runner, member in self._runners.items():
            if runner.name == GATEWAY and isinstance(member, Standby):
                await member.has_begun.wait()
        await job()

    async def _stay_in_group(self, runner: PartitionRunner, member: Standby | _OnlyMember) -> None:
        try:
            while True:
                try:
                    await member.keep(runner.assign)
                except StorageError as error:
                    _logger.warning("Joining again: %s", error, extra={"service": runner.name})
                await asyncio.sleep(1)
        finally:
            await runner.stop()

    async def _monitor(self) -> None:
        was_ready, had_reason, reported = False, False, set[tuple[str, str, int]]()
        while True:
            ready, reason = all(runner.has_joined or member.is_ready for runner, member in self._runners.items()), ""
            try:
                async with asyncio.timeout(_MONITOR_S * 2):
                    lags = await self._lags()
            except (StorageError, TimeoutError) as error:
                ready, reason = False, str(error) or "The log does not answer."
            else:
                for gone in reported - lags.keys():
                    CONSUMER_LAG.remove(*gone)
                for labels, lag in lags.items():
                    CONSUMER_LAG.labels(*labels).set(lag)
                reported = set(lags)
            if isinstance(self._log, KafkaLog):
                reason = reason or self._log.fault
                # One that has stood by stays ready while it takes over.
                unproven = [runner for runner, member in self._runners.items() if not member.is_ready]
                can_write = self._log.has_claimed or not any(runner.must_write for runner in unproven)
                ready = ready and can_write and not reason
            if ready != was_ready or (reason and not had_reason):
                _logger.log(logging.INFO if ready else logging.WARNING, "Ready." if ready else f"Not ready: {reason}")
            had_reason = bool(reason)
            if ready != was_ready:
                await self._set_ready(was_ready := ready)
                self.has_been_ready.set()
            await asyncio.sleep(_MONITOR_S if ready else 0.2)

    async def _lags(self) -> dict[tuple[str, str, int], int]:
        read = [(runner.name, *place) for runner in self._runners for place in runner.positions()]
        # The log is asked even if nothing is read here, to see that it answers.
        ends = await self._log.ends({*partitions_of(self._log, *TOPICS), *(partition for _, partition, _ in read)})
        lags: dict[tuple[str, str, int], int] = {}
        for name, partition, position in read:
            labels = (name, *partition)
            lags[labels] = max(lags.get(labels, 0), ends[partition] - position)
        return lags


async def _check_topics_regularly(log: KafkaLog) -> None:
    while True:
        KAFKA_RISKS.set(len(log.risks))
        await asyncio.sleep(_CHECK_TOPICS_S)
        try:
            await log.check()
        except StorageError as error:
            _logger.warning("The topics could not be checked: %s", error)
