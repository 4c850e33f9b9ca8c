"""The settings for connecting to Kafka, the deadline on each use of it, and closing its clients."""

import asyncio
import logging
import ssl
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any

from aiokafka import TopicPartition, errors
from aiokafka.conn import collect_hosts

from rentier.errors import InputError, UnavailableError
from rentier.platform.log import Partition

_logger = logging.getLogger(__name__)
_CLOSING_S = 3

Address = tuple[str, int]


@dataclass(frozen=True, kw_only=True)
class KafkaConfig:
    """`partitions` applies only when the topics are first made."""

    servers: str
    prefix: str = "rentier"
    partitions: int = 8
    replication: int | None = None
    tls: ssl.SSLContext | None = None
    sasl_mechanism: str | None = None
    username: str = ""
    password: str = field(default="", repr=False)
    commit_gap_s: float = 0.025
    session_s: float = 6
    timeout_s: float = 10

    def addresses(self) -> list[Address]:
        try:
            return [(host, port) for host, port, _ in collect_hosts(self.servers)]
        except ValueError:
            sentence = f"RENTIER_KAFKA must be HOST:PORT, or several with commas, not {self.servers!r}."
            raise InputError(sentence) from None

    def name(self, topic: str) -> str:
        return f"{self.prefix}.{topic}"

    def place(self, partition: Partition) -> TopicPartition:
        return TopicPartition(self.name(partition.topic), partition.number)

    def security(self) -> dict[str, Any]:
        protocol = "SSL" if self.tls else "PLAINTEXT"
        return {
            "security_protocol": f"SASL_{protocol}" if self.sasl_mechanism else protocol,
            "ssl_context": self.tls,
            "sasl_mechanism": self.sasl_mechanism or "PLAIN",
            "sasl_plain_username": self.username,
            "sasl_plain_password": self.password,
        }

    def client(self) -> dict[str, Any]:
        """The arguments that every aiokafka client takes."""
        return {"bootstrap_servers": self.servers, "client_id": self.prefix, **self.security()}


@asynccontextmanager
async def answered(config: KafkaConfig, timeout_s: float | None = None) -> AsyncIterator[None]:
    """aiokafka retries much without a limit, so every use of it needs a deadline of its own."""
    try:
        async with asyncio.timeout(timeout_s or config.timeout_s):
            yield
    except (TimeoutError, errors.KafkaConnectionError, errors.NodeNotReadyError, errors.KafkaTimeoutError):
        raise UnavailableError(f"Kafka at {config.servers} does not answer.") from None
    except (errors.KafkaError, OSError) as error:
        raise UnavailableError(f"Kafka at {config.servers} cannot be used just now ({error}).") from error


class Closer:
    """Closes clients in the background, so that neither a cancellation nor an absent broker leaves one half closed."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()

    def add(self, closing: Coroutine[Any, Any, object]) -> None:
        task = asyncio.create_task(self._close(closing))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def wait(self) -> None:
        while self._tasks:
            await asyncio.wait(self._tasks)

    @staticmethod
    async def _close(closing: Coroutine[Any, Any, object]) -> None:
        try:
            async with asyncio.timeout(_CLOSING_S):
                await closing
        except Exception as error:
            _logger.debug("A Kafka client did not close cleanly: %r", error)
