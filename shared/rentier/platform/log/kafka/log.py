"""The Log interface, on one set of Kafka topics."""

import asyncio
import logging
from collections.abc import AsyncGenerator, AsyncIterator, Collection, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from aiokafka.admin import AIOKafkaAdminClient

from rentier.errors import DamagedLogError, InputError, UnavailableError
from rentier.platform.log import ALL_TOPICS, TOPICS, Appender, Cut, EntryBatch, Partition, Pause, partitions_of
from rentier.platform.log.kafka.appender import KafkaAppender
from rentier.platform.log.kafka.broker_watch import watching_brokers
from rentier.platform.log.kafka.checkpoints import read_checkpoint
from rentier.platform.log.kafka.connection import Closer, KafkaConfig, answered
from rentier.platform.log.kafka.cut import cut_within, ends_for_a_cut
from rentier.platform.log.kafka.follower import Follower
from rentier.platform.log.kafka.identity import IDENTITY_PARTITION, IdentityTopic, has_had_ladder_topics
from rentier.platform.log.kafka.reader import Reader, as_entries
from rentier.platform.log.kafka.repair import repair_topics
from rentier.platform.log.kafka.restoring import KafkaRestore
from rentier.platform.log.kafka.start_checks import check_credentials, wait_for_coordinators
from rentier.platform.log.kafka.topics import check_topics, checkpoints_of, set_up_topics
from rentier.platform.log.restore import WATCH_S, LogRestoredError, Restore

_RESTORING = "A backup is being restored into the log. If `rentier restore` was interrupted, run it again."
_logger = logging.getLogger(__name__)


class KafkaLog:
    """Get one from `open_kafka_log`."""

    read_gap_s = 0.5

    def __init__(self, config: KafkaConfig, admin: AIOKafkaAdminClient, partition_count: int, closer: Closer) -> None:
        self.config, self.admin, self.closer = config, admin, closer
        self.partition_count, self.commit_gap_s = partition_count, config.commit_gap_s
        self.identity = ""
        self.has_claimed = False
        self.risks: list[str] = []  # that the last check could not remove
        self._damage, self._failed_claim, self._failed_claim_at = "", "", 0.0
        partitions = partitions_of(self, *ALL_TOPICS, *map(checkpoints_of, ALL_TOPICS))
        self._reader = Reader(config, [IDENTITY_PARTITION, *partitions], closer)
        self._identity = IdentityTopic(config, self._reader, closer)
        self._restore = KafkaRestore(
            self._identity, self._reader, partitions_of(self, *ALL_TOPICS), self._new_appender, config.name("*")
        )

    @property
    def fault(self) -> str:
        """Why this process cannot rely on the log, though Kafka may answer. Empty if it can."""
        # A claim is tried again until it succeeds, so an older failure is of a partition that has moved elsewhere.
        recent = asyncio.get_running_loop().time() - self._failed_claim_at < 2 * self.config.timeout_s
        return self._damage or (_RESTORING if self._identity.is_restoring else self._failed_claim if recent else "")

    async def check(self) -> None:
        """Repairs the topics, and brings `risks` and `fault` up to date."""
        await self._repair()
        try:
            async with answered(self.config):
                await check_topics(self.admin, self.config, self.partition_count)
            await self._check_beginnings()
        except (InputError, DamagedLogError) as error:
            if self._damage != str(error):
                _logger.error("%s", error)
            self._damage = str(error)
        else:
            self._damage = ""

    async def claim(self, partition: Partition) -> KafkaAppender:
        await self._require_no_restore()
        appender = self._new_appender(partition)
        try:
            await appender.fence()
            await self._require_no_restore()  # one that has begun since is fenced out, and will claim again
        except BaseException as error:
            if isinstance(error, UnavailableError):
                self._failed_claim = f"No transaction can be started on {partition}. {error}"
                self._failed_claim_at = asyncio.get_running_loop().time()
            await appender.close()
            raise
        self.has_claimed, self._failed_claim = True, ""
        return appender

    def _new_appender(self, partition: Partition) -> KafkaAppender:
        return KafkaAppender(self.config, partition, self._reader, self.closer)

    async def _require_no_restore(self) -> None:
        await self._identity.refresh()
        if self._identity.is_restoring or self._identity.id != self.identity:
            raise UnavailableError(_RESTORING)

    async def begin_restore(self, wanted: Restore) -> tuple[Restore, Mapping[Partition, Appender]]:
        return await self._restore.begin(wanted)

    async def finish_restore(self, backup_id: str) -> None:
        await self._restore.finish(backup_id)

    async def watch_for_a_restore(self) -> None:
        while self._identity.id == self.identity:
            await asyncio.sleep(WATCH_S)
            with suppress(UnavailableError, DamagedLogError):  # `check` reports those
                await self._identity.refresh()
        raise LogRestoredError("A backup has been restored into the log.")

    async def cut(self) -> dict[Partition, Cut]:
        await self._require_no_restore()
        return await cut_within(self._reader, await ends_for_a_cut(self._reader, partitions_of(self, *TOPICS)))

    async def generation_of(self, partition: Partition) -> int:
        """That of the release which last claimed it."""
        return (await read_checkpoint(self._reader, partition)).generation

    async def end(self, partition: Partition) -> int:
        return (await self.ends([partition]))[partition]

    async def ends(self, partitions: Collection[Partition]) -> dict[Partition, int]:
        return await self._reader.ends(partitions)

    async def read(self, partition: Partition, start: int, stop: int) -> EntryBatch:
        records, stop = await self._reader.read(partition, start, stop)
        return EntryBatch(partition, start, stop, as_entries(records))

    async def follow(
        self, positions: Mapping[Partition, int], pause: Pause | None = None
    ) -> AsyncGenerator[EntryBatch, None]:
        positions, clock = dict(positions), asyncio.get_running_loop().time
        if not positions:
            await asyncio.Future()  # FastStream refuses to subscribe to nothing
        while True:
            for partition, end in (await self.ends(positions)).items():
                if end < positions[partition]:  # such as after a restore
                    raise DamagedLogError(f"{partition} ends at offset {end}, but had reached {positions[partition]}.")
            follower = Follower(self.config, positions, self.read, self.closer)
            async with follower.subscribed() as consumer:
                while clock() < follower.expiry:
                    for batch in (batches := await follower.next_batches(consumer)):
                        yield batch
                    if pause and batches and not follower.undelivered(consumer):
                        await pause()

    async def _repair(self) -> None:
        async with answered(self.config, 3 * self.config.timeout_s):
            risks = await repair_topics(self.admin, self.config)
        for risk in risks:
            if risk not in self.risks:
                _logger.error("%s", risk)
        self.risks = risks

    async def _check_beginnings(self) -> None:
        partitions = [IDENTITY_PARTITION, *partitions_of(self, *ALL_TOPICS)]
        for partition, first in (await self._reader.beginnings(partitions)).items():
            if first:
                raise DamagedLogError(f"Kafka has deleted {partition} up to offset {first}; restore it from a backup.")

    async def _start(self) -> None:
        async with answered(self.config):
            await self._reader.start()
        await self._check_beginnings()
        await self._identity.start(self.partition_count)
        self.identity = self._identity.id
        await self._repair()


@asynccontextmanager
async def open_kafka_log(config: KafkaConfig) -> AsyncIterator[KafkaLog]:
    """Makes the topics if there are none. Raises `UnavailableError` if it is worth trying again."""
    async with watching_brokers(config), AsyncExitStack() as stack:
        await check_credentials(config)
        closer, admin = Closer(), AIOKafkaAdminClient(**config.client())
        stack.push_async_callback(closer.wait)
        stack.callback(lambda: closer.add(admin.close()))
        async with answered(config, 3 * config.timeout_s):
            await admin.start()
            await wait_for_coordinators(admin, config)
            partition_count = await set_up_topics(admin, config, lambda: has_had_ladder_topics(config, closer))
            log = KafkaLog(config, admin, partition_count, closer)
        stack.callback(log._reader.close)
        stack.push_async_callback(log._restore.close)
        await log._start()
        yield log
