"""Takes Kafka's topics from the services for a restore, and gives them back."""

import asyncio
from collections.abc import Callable, Sequence

from rentier.errors import ConflictError, first_cause
from rentier.platform.log import Appender, Partition
from rentier.platform.log.kafka.appender import KafkaAppender
from rentier.platform.log.kafka.identity import FENCING, FINISHED, REFUSED, WRITING, IdentityTopic
from rentier.platform.log.kafka.reader import Reader
from rentier.platform.log.restore import Restore

_CLAIMS_AT_ONCE = 16


class KafkaRestore:
    """See `RestorableLog`. `topics` names them in a sentence."""

    def __init__(
        self,
        identity: IdentityTopic,
        reader: Reader,
        partitions: Sequence[Partition],
        new_appender: Callable[[Partition], KafkaAppender],
        topics: str,
    ) -> None:
        self._identity, self._reader, self._partitions = identity, reader, partitions
        self._new_appender, self._topics = new_appender, topics
        self._appenders: dict[Partition, Appender] = {}

    async def begin(self, wanted: Restore) -> tuple[Restore, dict[Partition, Appender]]:
        identity = self._identity
        await identity.refresh()
        if identity.step == WRITING:
            self._require_same(wanted.backup_id)
            await self._claim_all()
        else:
            await self._require_empty(wanted)
            await identity.note(FENCING, wanted)
            await self._claim_all()
            await self._require_empty(wanted)  # a service may have written before it was fenced
            await identity.note(WRITING, wanted)
            self._require_same(wanted.backup_id)
        return identity.restore, self._appenders

    async def finish(self, backup_id: str) -> None:
        await self._identity.refresh()
        self._require_same(backup_id)
        if self._identity.step == WRITING:
            await self._identity.note(FINISHED, self._identity.restore)
        await self.close()

    async def close(self) -> None:
        appenders, self._appenders = self._appenders, {}
        for appender in appenders.values():
            await appender.close()

    def _require_same(self, backup_id: str) -> None:
        if self._identity.restore.backup_id != backup_id:
            raise ConflictError(
                f"The Kafka topics {self._topics} hold part of another backup. "
                "Finish restoring that one, or delete the topics, or choose another RENTIER_KAFKA_PREFIX."
            )

    async def _require_empty(self, wanted: Restore) -> None:
        for partition, end in (await self._reader.stable_ends(self._partitions)).items():
            if await self._reader.first_offset(partition, 0, end) < end:
                if self._identity.step == FENCING:
                    await self._identity.note(REFUSED, wanted)
                await self.close()
                raise ConflictError(
                    f"The cluster is not empty: its Kafka topics {self._topics} hold records. "
                    "Restore into a new cluster, such as one with another RENTIER_KAFKA_PREFIX."
                )

    async def _claim_all(self) -> None:
        await self.close()
        appenders, waiting = self._appenders, iter(self._partitions)

        async def claim_some() -> None:
            for partition in waiting:
                appender = appenders[partition] = self._new_appender(partition)
                await appender.fence()

        try:
            async with asyncio.TaskGroup() as group:
                for _ in range(_CLAIMS_AT_ONCE):
                    group.create_task(claim_some())
        except ExceptionGroup as failures:
            raise first_cause(failures) from None
