"""Makes a broker that has gone silent, or been put out of its cluster, look to aiokafka like one that has crashed.

aiokafka gets over a closed connection at once. From a silent one it learns nothing: it keeps the old leaders and
coordinators, and each new connection waits out a whole timeout while it holds up the client's others. Short timeouts
would add up in the same way, and a group's member cannot have them.
"""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, closing, suppress
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakSet

import aiokafka.client
from aiokafka import errors
from aiokafka.conn import AIOKafkaConnection, CloseReason, create_conn
from aiokafka.protocol.metadata import MetadataRequest

from rentier.platform.log.kafka.connection import Address, KafkaConfig

# Silence is counted in ticks, so that a pause of this process is not held against a broker.
_TICK_S = 1
# Less than Kafka takes to choose new leaders, which by default is 7 s or more.
_SILENT_TICKS = 4
# More than a client keeps a broker's address.
_FORGOTTEN_TICKS = 600
_ANSWER_MS = 5000
_logger = logging.getLogger(__name__)


@dataclass
class _Broker:
    asking: asyncio.Task[None]
    ticks_unanswered: int = 0
    ticks_with_others: int = 0  # in a row, at which another broker was answering
    members: set[Address] = field(default_factory=set)  # of the cluster, in its last answer
    avoided: bool = False


class _BrokerMonitor:
    def __init__(self, config: KafkaConfig) -> None:
        self.loop = asyncio.get_running_loop()
        self.connections: WeakSet[AIOKafkaConnection] = WeakSet()
        self.connecting: dict[asyncio.Timeout, Address] = {}
        self._config, self._first_addresses = config, set(config.addresses())
        self._brokers: dict[Address, _Broker] = {}

    def avoids(self, address: Address) -> bool:
        return address in self._brokers and self._brokers[address].avoided

    async def run(self) -> None:
        try:
            while True:
                self._tick()
                await asyncio.sleep(_TICK_S)
        finally:
            for broker in self._brokers.values():
                broker.asking.cancel()
            await asyncio.gather(*(broker.asking for broker in self._brokers.values()), return_exceptions=True)

    def _tick(self) -> None:
        answering = {
            address: broker.members
            for address, broker in self._brokers.items()
            if broker.members and broker.ticks_unanswered < _SILENT_TICKS / 2
        }
        current = self._first_addresses.union(*answering.values())
        for address in current - self._brokers.keys():
            self._brokers[address] = _Broker(asyncio.create_task(self._keep_asking(address)))
        for address, broker in list(self._brokers.items()):
            # With no other broker to turn to, there is nothing better to do than to wait.
            others = {other: members for other, members in answering.items() if other != address}
            broker.ticks_with_others = broker.ticks_with_others + 1 if others else 0
            # When the network comes back, one broker answers first. The others need time to answer too.
            silent = min(broker.ticks_unanswered, broker.ticks_with_others) >= _SILENT_TICKS
            self._set_avoided(address, silent or _is_left_behind(address, broker.members, others))
            broker.ticks_unanswered += 1
            if broker.ticks_unanswered > _FORGOTTEN_TICKS and address not in current:
                self._brokers.pop(address).asking.cancel()

    def _set_avoided(self, address: Address, avoided: bool) -> None:
        if avoided != self._brokers[address].avoided:
            self._brokers[address].avoided = avoided
            news = "does not answer, or has left its cluster" if avoided else "is no longer avoided"
            _logger.log(logging.WARNING if avoided else logging.INFO, "The broker at %s:%s %s.", *address, news)
        if avoided:
            for connection in [each for each in self.connections if (each.host, each.port) == address]:
                connection.close(CloseReason.CONNECTION_BROKEN)
            for deadline, wanted in self.connecting.items():
                if wanted == address and not deadline.expired():
                    deadline.reschedule(0)

    async def _keep_asking(self, address: Address) -> None:
        broker, config = self._brokers[address], self._config
        options = {"client_id": config.prefix, "request_timeout_ms": _ANSWER_MS, **config.security()}
        while True:
            with suppress(errors.KafkaError, OSError), closing(await create_conn(*address, **options)) as connection:
                while True:
                    answer = await connection.send(MetadataRequest([]))
                    broker.members = {(host, port) for _, host, port, *_ in answer.brokers}
                    broker.ticks_unanswered = 0
                    await asyncio.sleep(_TICK_S)
            await asyncio.sleep(_TICK_S / 2)


def _is_left_behind(address: Address, members: set[Address], others: dict[Address, set[Address]]) -> bool:
    """It counts itself a member, and no other member does. It is cut off or has just woken, and its answers are old."""
    views = [view for other, view in others.items() if other in view]
    return address in members and bool(views) and not any(address in view for view in views)


_watches: list[_BrokerMonitor] = []


async def connect(host: str, port: int, **options: Any) -> AIOKafkaConnection:
    """aiokafka's `create_conn`, but it fails as soon as the broker is avoided."""
    watches = [watch for watch in _watches if watch.loop is asyncio.get_running_loop()]
    if any(watch.avoids((host, port)) for watch in watches):
        await asyncio.sleep(0)  # a client may try again at once
        raise ConnectionRefusedError(f"The broker at {host}:{port} is avoided.")
    async with asyncio.timeout(None) as deadline:
        with ExitStack() as stack:
            for watch in watches:
                watch.connecting[deadline] = host, port
                stack.callback(watch.connecting.pop, deadline)
            connection = await create_conn(host, port, **options)
    for watch in watches:
        watch.connections.add(connection)
    return connection


@asynccontextmanager
async def watching_brokers(config: KafkaConfig) -> AsyncIterator[None]:
    """It covers every client on this event loop, FastStream's too."""
    aiokafka.client.create_conn = connect  # aiokafka has no public way to see a client's connections
    _watches.append(watch := _BrokerMonitor(config))
    running = asyncio.create_task(watch.run())
    try:
        yield
    finally:
        _watches.remove(watch)
        running.cancel()
        await asyncio.wait([running])
