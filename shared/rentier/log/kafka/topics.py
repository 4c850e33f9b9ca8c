"""Making the topics, and refusing ones that would lose records."""

import asyncio
from typing import Any

from aiokafka import errors
from aiokafka.admin import AIOKafkaAdminClient, NewTopic
from aiokafka.admin.config_resource import ConfigResource, ConfigResourceType

from rentier.errors import InputError
from rentier.log.interface import TOPICS
from rentier.log.kafka.connection import KafkaConfig

IDENTITY = "identity"
_FOR_EVER = {"retention.ms": "-1", "retention.bytes": "-1", "cleanup.policy": "delete"}
_LATEST_ONLY = {"cleanup.policy": "compact", "segment.bytes": str(16 << 20)}


def checkpoints_of(topic: str) -> str:
    return f"{topic}.checkpoints"


async def set_up_topics(admin: AIOKafkaAdminClient, config: KafkaConfig) -> int:
    """Returns the number of partitions. Any number of processes may do this at once."""
    wanted = [IDENTITY, *TOPICS, *map(checkpoints_of, TOPICS)]
    while True:
        found = {topic["topic"]: len(topic["partitions"]) for topic in await admin.describe_topics()}
        count = found.get(config.name(TOPICS[0])) or config.partitions
        missing = [topic for topic in wanted if not found.get(config.name(topic))]
        if not missing:
            break
        # The identity is made last, so a topic that is missing beside it has been deleted.
        if IDENTITY not in missing and (lost := [topic for topic in missing if topic in TOPICS]):
            raise InputError(f"The Kafka topic {config.name(lost[0])} has been deleted; restore it from a backup.")
        await _create(admin, config, [topic for topic in missing if topic != IDENTITY] or missing, count)
        await asyncio.sleep(0.05)
    for topic in wanted[1:]:
        if (partitions := found[config.name(topic)]) != count:
            raise InputError(
                f"The Kafka topic {config.name(topic)} has {partitions} partitions, and must have {count}."
            )
    await _check_retention(admin, [config.name(topic) for topic in (IDENTITY, *TOPICS)])
    return count


async def _create(admin: AIOKafkaAdminClient, config: KafkaConfig, topics: list[str], partitions: int) -> None:
    copies = config.replication or min(3, len((await admin.describe_cluster())["brokers"]))
    safety = {"min.insync.replicas": str(copies // 2 + 1), "unclean.leader.election.enable": "false"}
    if copies == 1:
        safety["flush.messages"] = "1"  # Kafka trusts its replicas and not the disk, and here it has none
    new = []
    for topic in topics:
        settings = safety | _FOR_EVER if topic in (IDENTITY, *TOPICS) else _LATEST_ONLY
        new.append(NewTopic(config.name(topic), 1 if topic == IDENTITY else partitions, copies, topic_configs=settings))
    for name, code, *message in (await admin.create_topics(new)).topic_errors:
        error = errors.for_code(code)
        if error not in (errors.NoError, errors.TopicAlreadyExistsError) and not error.retriable:
            raise InputError(f"Kafka will not make the topic {name}: {(*message, None)[0] or error.__name__}")


async def _check_retention(admin: AIOKafkaAdminClient, names: list[str]) -> None:
    for response in await admin.describe_configs([ConfigResource(ConfigResourceType.TOPIC, name) for name in names]):
        for code, _, _, name, entries in response.resources:
            if code:
                raise errors.for_code(code)(name)
            settings: dict[str, Any] = {entry[0]: entry[1] for entry in entries}
            for key, needed in _FOR_EVER.items():
                if settings[key] != needed:
                    raise InputError(
                        f"The Kafka topic {name} would lose records, as its {key} is {settings[key]}; "
                        f"set it to {needed}."
                    )
