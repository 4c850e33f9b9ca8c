"""Assigns partitions to the instances of a service, and looks up which instance owns which.

The instances form a consumer group that reads nothing. Each joins under its own address, so the broker's description of
the group is also the directory of the service, and drops a dead instance by itself.
"""

import secrets
from collections.abc import Callable, Iterable
from typing import NamedTuple

from aiokafka import AIOKafkaConsumer, ConsumerRebalanceListener, TopicPartition, errors
from aiokafka.coordinator.assignors.roundrobin import RoundRobinPartitionAssignor
from aiokafka.coordinator.protocol import ConsumerProtocolMemberAssignment

from rentier.errors import UnavailableError
from rentier.platform.log import GAMES
from rentier.platform.log.kafka.connection import answered
from rentier.platform.log.kafka.log import KafkaLog
from rentier.platform.log.kafka.reader import IDLE_FETCHER_MS

_LOOK_UP_S = 2


class Release(NamedTuple):
    """What instances of one service must have in common to work side by side."""

    generation: int
    table_versions: tuple[int, ...]

    def __str__(self) -> str:
        return ".".join(map(str, (self.generation, *self.table_versions)))


class GroupDirectory:
    def __init__(self, log: KafkaLog) -> None:
        self._log = log

    async def copies(self, service: str) -> dict[str, list[int]]:
        """Each instance's partitions, by its address. None has any while they are being shared out."""
        found: dict[str, list[int]] = {}
        for member, numbers in (await self.members(service)).items():
            found.setdefault(member.partition(" ")[0], []).extend(numbers)
        return found

    async def releases(self, service: str) -> set[Release]:
        """The name of a member from 0.1.0 lacks this third word."""
        words = ([*member.split(" "), "1"][2] for member in await self.members(service))
        return {Release(first, tuple(rest)) for first, *rest in (map(int, word.split(".")) for word in words)}

    async def members(self, service: str) -> dict[str, list[int]]:
        async with answered(self._log.config, _LOOK_UP_S):
            [response] = await self._log.admin.describe_consumer_groups([self._log.config.name(service)])
            code, _, state, _, _, members, *_ = response.groups[0]
            if code:
                raise errors.for_code(code)()
        return {member[1]: _numbers(member[4]) if state == "Stable" else [] for member in members}


def _numbers(assignment: bytes) -> list[int]:
    places = ConsumerProtocolMemberAssignment.decode(assignment).partitions() if assignment else []
    return sorted(place.partition for place in places)


class Membership:
    """One instance's membership of its service's group.

    Kafka admits a member only if it names the same assignor as the others. If it is `exclusive`, that name has the
    release in it, so that two releases are never in the group together.
    """

    def __init__(self, log: KafkaLog, service: str, address: str, release: Release, *, exclusive: bool) -> None:
        self._log, self._service = log, service
        self._name = f"{address} {secrets.token_hex(4)} {release}"  # a restarted instance is a new member
        name = RoundRobinPartitionAssignor.name + (f"-{release}" if exclusive else "")
        self._assignor = type("Assignor", (RoundRobinPartitionAssignor,), {"name": name})

    async def keep(self, assigned: Callable[[set[int]], None]) -> None:
        """Reports each new assignment. When cancelled it leaves the group, so that the others need not wait."""
        config = self._log.config
        consumer = AIOKafkaConsumer(
            group_id=config.name(self._service),
            partition_assignment_strategy=[self._assignor],
            enable_auto_commit=False,
            session_timeout_ms=int(config.session_s * 1000),
            heartbeat_interval_ms=500,
            consumer_timeout_ms=IDLE_FETCHER_MS,
            **config.client() | {"client_id": self._name},
        )
        consumer.subscribe([config.name(GAMES)], listener=_Listener(consumer, assigned))
        try:
            async with answered(config, config.session_s + config.timeout_s):
                await consumer.start()
            while True:
                try:
                    await consumer.getmany(timeout_ms=10_000)  # a member that never polls is put out
                except errors.KafkaError as error:
                    raise UnavailableError(f"The group of {self._service} has failed ({error}).") from error
        finally:
            self._log.closer.add(consumer.stop())

    async def confirm(self, number: int) -> None:
        """Asks the broker, since an instance that was frozen or cut off still holds its old assignment."""
        if number not in (await GroupDirectory(self._log).members(self._service)).get(self._name, ()):
            raise UnavailableError(f"Partition {number} of {self._service} is not assigned here just now.")


class _Listener(ConsumerRebalanceListener):  # type: ignore[misc]
    def __init__(self, consumer: AIOKafkaConsumer, assigned: Callable[[set[int]], None]) -> None:
        self._consumer, self._assigned = consumer, assigned

    def on_partitions_revoked(self, revoked: Iterable[TopicPartition]) -> None:
        """Every rebalance revokes all. Serving goes on meanwhile, since fencing is what keeps two owners apart."""

    def on_partitions_assigned(self, assigned: Iterable[TopicPartition]) -> None:
        self._consumer.pause(*assigned)
        self._assigned({place.partition for place in assigned})
