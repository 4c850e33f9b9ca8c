"""Where a backup is taken from or restored into: a data folder, a server, or Kafka itself."""

import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing
from pathlib import Path
from typing import cast

from rentier.platform.rpc.methods import BACKUP
from rentier.platform.settings import Settings, load_settings
from rentier.server.backup.service import BackupService
from rentier.server.cluster import Cluster
from rentier.server.data_folder import DataFolder
from rentier.server.location import Location
from rentier.v1.backup_service_pb2 import DescribeLogRequest

# The most that a server allows. Claiming every partition of a large cluster takes longer than other calls.
_LONGEST_CALL_S = 60


class LogLocation:
    """An option comes first, then RENTIER_KAFKA, then RENTIER_SERVER, and then the usual data folder."""

    def __init__(self, data: Path | None, server: str | None) -> None:
        self.settings = load_settings(data)
        is_kafka = bool(self.settings.kafka) and not (data or server)
        self.server = None if is_kafka else Location(data, server).server
        self.folder = None if is_kafka or self.server else DataFolder(self.settings.data)

    def __str__(self) -> str:
        return str(self.folder or self.server or f"the Kafka topics {self.settings.kafka_prefix}.*")

    @asynccontextmanager
    async def opened(self) -> AsyncIterator[BackupService]:
        async with AsyncExitStack() as stack:
            if self.folder:
                yield BackupService(stack.enter_context(closing(self.folder.open_log())))
            elif self.server:
                await identity_at(self.server, self.settings)  # a wrong address is said within the usual deadline
                patient = self.settings.model_copy(update={"deadline_s": _LONGEST_CALL_S})
                yield await stack.enter_async_context(_service_at(self.server, patient))
            else:
                from rentier.server.stores import open_stores

                logging.getLogger("aiokafka").setLevel(logging.CRITICAL)  # it would report every connection
                yield BackupService((await open_stores(self.settings, (), stack))[0])


async def identity_at(server: str, settings: Settings) -> str:
    async with _service_at(server, settings) as service:
        return (await service.describe_log(DescribeLogRequest())).identity


@asynccontextmanager
async def _service_at(server: str, settings: Settings) -> AsyncIterator[BackupService]:
    async with Cluster(server, settings).reading() as services:
        yield cast("BackupService", services.find(BACKUP))
