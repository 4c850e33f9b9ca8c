"""The topic `identity`, which names the log, and says whether a backup is being restored into it.

Its first record has the layout, the id and the number of partitions. A restore adds a record for each of its steps.
One record says that the ladder's topics have been made. Without it, they are missing only because the log is older.
"""

import json
import secrets
from collections.abc import Mapping
from contextlib import closing

from aiokafka import AIOKafkaProducer

from rentier.errors import InputError
from rentier.platform.log import Partition
from rentier.platform.log.kafka.connection import Closer, KafkaConfig, answered
from rentier.platform.log.kafka.reader import Reader
from rentier.platform.log.kafka.topics import IDENTITY
from rentier.platform.log.restore import Restore

IDENTITY_PARTITION = Partition(IDENTITY, 0)
# A restore keeps the services out while it fences them and finds the log empty. If it is not, the restore is refused.
FENCING, REFUSED, WRITING, FINISHED = "fencing", "refused", "writing", "finished"
_LAYOUT = 1
_LADDERS_MADE = {"made": "ladder topics"}


async def has_had_ladder_topics(config: KafkaConfig, closer: Closer) -> bool:
    """It has a reader of its own, since a reader that names a missing topic can cause the broker to make it."""
    with closing(Reader(config, [IDENTITY_PARTITION], closer)) as reader:
        await reader.start()
        return bool(await reader.last(IDENTITY_PARTITION, lambda record: json.loads(record.value) == _LADDERS_MADE))


class IdentityTopic:
    """Its attributes are as of the last `refresh`. `restore` and `step` are the latest restore's."""

    def __init__(self, config: KafkaConfig, reader: Reader, closer: Closer) -> None:
        self.id, self.step = "", ""
        self.restore = Restore("", "", 0)
        self._config, self._reader, self._closer = config, reader, closer
        self._position, self._notes_ladders = 0, False

    @property
    def is_restoring(self) -> bool:
        return self.step in (FENCING, WRITING)

    async def start(self, partition_count: int) -> None:
        if not await self._end():
            # Of processes that start together, the first to get here decides.
            await self._add({"layout": _LAYOUT, "id": secrets.token_hex(8), "partitions": partition_count})
        [first_record], self._position = await self._reader.read(IDENTITY_PARTITION, 0, 1)
        stored, topics = json.loads(first_record.value), self._config.name("*")
        if stored["layout"] > _LAYOUT:
            raise InputError(f"The Kafka topics {topics} were written by a newer rentier.")
        if stored["partitions"] != partition_count:
            raise InputError(
                f"The Kafka topics {topics} had {stored['partitions']} partitions and now have "
                f"{partition_count}, so their games cannot be found; restore them from a backup."
            )
        self.id = stored["id"]
        await self.refresh()
        if not self._notes_ladders:
            await self._add(_LADDERS_MADE)

    async def refresh(self) -> None:
        end = await self._end()
        for record in await self._reader.read_all(IDENTITY_PARTITION, self._position, end):
            if record.offset >= self._position:  # or else another call has been quicker
                self._position = record.offset + 1
                if "restore" in (stored := json.loads(record.value)):
                    self._apply(stored.pop("restore"), Restore(**stored))
                self._notes_ladders |= stored == _LADDERS_MADE

    async def note(self, step: str, restore: Restore) -> None:
        await self._add({"restore": step, **restore._asdict()})
        await self.refresh()

    def _apply(self, step: str, restore: Restore) -> None:
        """Once a restore may have written, only its own end counts, so two at once cannot mix their backups."""
        if self.step != WRITING or (step, restore) == (FINISHED, self.restore):
            self.step, self.restore = step, restore
            self.id = restore.identity if step == FINISHED else self.id

    async def _end(self) -> int:
        return (await self._reader.ends([IDENTITY_PARTITION]))[IDENTITY_PARTITION]

    async def _add(self, value: Mapping[str, object]) -> None:
        producer = AIOKafkaProducer(acks="all", **self._config.client())
        try:
            async with answered(self._config):
                await producer.start()
                await producer.send_and_wait(self._config.name(IDENTITY), json.dumps(value).encode(), partition=0)
        finally:
            self._closer.add(producer.stop())
