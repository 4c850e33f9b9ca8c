"""One server process at work: its share of each service, its readiness and its lag."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from typing import Protocol

from rentier.errors import StorageError
from rentier.log import TOPICS, Log, partitions_of
from rentier.log.kafka import Directory, KafkaLog, Membership
from rentier.runtime.metrics import CONSUMER_LAG
from rentier.runtime.service import Service
from rentier.runtime.shifts import Shifts

_SURVEY_S = 2
_logger = logging.getLogger(__name__)


class _Member(Protocol):
    async def keep(self, assigned: Callable[[set[int]], None]) -> None: ...

    async def confirm(self, number: int) -> None: ...


class _Alone:
    """On the embedded log, one process has everything."""

    def __init__(self, log: Log) -> None:
        self._log = log

    async def keep(self, assigned: Callable[[set[int]], None]) -> None:
        assigned(set(range(self._log.partition_count)))
        await asyncio.Future()

    async def confirm(self, number: int) -> None:
        pass


async def copies_of(log: Log, address: str, service: str) -> Mapping[str, list[int]]:
    if isinstance(log, KafkaLog):
        return await Directory(log).copies(service)
    return {address: list(range(log.partition_count))}


class Node:
    def __init__(self, log: Log, services: Mapping[str, Service], address: str) -> None:
        self._log = log
        self._shifts: dict[Shifts, _Member] = {}
        for name, service in services.items():
            member = Membership(log, name, address) if isinstance(log, KafkaLog) else _Alone(log)
            self._shifts[Shifts(name, service, member.confirm)] = member

    async def run(self, set_ready: Callable[[bool], Awaitable[None]]) -> None:
        """When it is cancelled, it stops its work and leaves its groups, and the other copies take over at once."""
        try:
            async with asyncio.TaskGroup() as group:
                for shifts, member in self._shifts.items():
                    group.create_task(self._belong(shifts, member))
                await self._survey(set_ready)
        finally:
            await set_ready(False)

    async def _belong(self, shifts: Shifts, member: _Member) -> None:
        try:
            while True:
                try:
                    await member.keep(shifts.assign)
                except StorageError as error:
                    _logger.warning("Joining again: %s", error, extra={"service": shifts.name})
                await asyncio.sleep(1)
        finally:
            await shifts.stop()

    async def _survey(self, set_ready: Callable[[bool], Awaitable[None]]) -> None:
        was_ready, reported = False, set[tuple[str, str, int]]()
        while True:
            ready, reason = all(shifts.has_joined for shifts in self._shifts), ""
            try:
                async with asyncio.timeout(_SURVEY_S * 2):
                    lags = await self._lags()
            except (StorageError, TimeoutError) as error:
                ready, reason = False, str(error) or "The log does not answer."
            else:
                for gone in reported - lags.keys():
                    CONSUMER_LAG.remove(*gone)
                for labels, lag in lags.items():
                    CONSUMER_LAG.labels(*labels).set(lag)
                reported = set(lags)
            if ready != was_ready:
                _logger.log(logging.INFO if ready else logging.WARNING, "Ready." if ready else f"Not ready: {reason}")
                await set_ready(was_ready := ready)
            await asyncio.sleep(_SURVEY_S if ready else 0.2)

    async def _lags(self) -> dict[tuple[str, str, int], int]:
        ends = await self._log.ends(partitions_of(self._log, *TOPICS))
        lags: dict[tuple[str, str, int], int] = {}
        for shifts in self._shifts:
            for partition, position in shifts.positions():
                labels = (shifts.name, *partition)
                lags[labels] = max(lags.get(labels, 0), ends[partition] - position)
        return lags
