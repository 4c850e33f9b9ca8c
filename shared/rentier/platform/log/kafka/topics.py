"""Making the topics, and refusing ones that would lose records."""

import asyncio
from typing import Any

from aiokafka import errors
from aiokafka.admin import AIOKafkaAdminClient, NewTopic

from rentier.errors import InputError
from rentier.platform.log.interface import ALL_TOPICS, COMPACTED, TOPICS
from rentier.platform.log.kafka.connection import KafkaConfig
from rentier.platform.log.kafka.topic_settings import (
    EVERY_TOPIC,
    FOR_EVER,
    IDENTITY,
    LAG,
    LAG_MS,
    MOST_REPLICAS,
    NEVER,
    safe_settings,
    settings_of,
)

# Kafka never compacts the segment that it is writing.
_SMALL_SEGMENTS = {"segment.bytes": str(16 << 20)}


async def set_up_topics(admin: AIOKafkaAdminClient, config: KafkaConfig) -> int:
    """Returns the number of partitions. Any number of processes may do this at once."""
    while True:
        found = await _partition_counts(admin)
        count = found.get(config.name(TOPICS[0])) or config.partitions
        missing = [topic for topic in EVERY_TOPIC if not found.get(config.name(topic))]
        if not missing:
            break
        # The identity is made last, so a topic that is missing beside it has been deleted.
        if IDENTITY not in missing and (lost := [topic for topic in missing if topic in ALL_TOPICS]):
            raise InputError(f"The Kafka topic {config.name(lost[0])} has been deleted; restore it from a backup.")
        await _create(admin, config, [topic for topic in missing if topic != IDENTITY] or missing, count)
        await asyncio.sleep(0.05)
    _check_partitions(config, found, count)
    await _check_retention(admin, config)
    return count


async def check_topics(admin: AIOKafkaAdminClient, config: KafkaConfig, count: int) -> None:
    """Raises `InputError` if a topic has gone since it was set up, or has been given more partitions."""
    _check_partitions(config, await _partition_counts(admin), count)


async def _partition_counts(admin: AIOKafkaAdminClient) -> dict[str, int]:
    return {topic["topic"]: len(topic["partitions"]) for topic in await admin.describe_topics()}


def _check_partitions(config: KafkaConfig, found: dict[str, int], count: int) -> None:
    for topic in EVERY_TOPIC:
        if not (partitions := found.get(name := config.name(topic))):
            advice = "restore it from a backup" if topic in (IDENTITY, *ALL_TOPICS) else "restart this service"
            raise InputError(f"The Kafka topic {name} has been deleted; {advice}.")
        if partitions != count and topic != IDENTITY:
            raise InputError(f"The Kafka topic {name} has {partitions} partitions, and must have {count}.")


async def _count_brokers(admin: AIOKafkaAdminClient) -> int:
    """Kafka lists only those that are up. The others show in the replicas of any topic, such as Kafka's own."""
    known = {broker["node_id"] for broker in (await admin.describe_cluster())["brokers"]}
    topics = await admin.describe_topics()
    return len(known.union(*(partition["replicas"] for topic in topics for partition in topic["partitions"])))


async def _create(admin: AIOKafkaAdminClient, config: KafkaConfig, topics: list[str], partitions: int) -> None:
    replicas = config.replication or min(MOST_REPLICAS, await _count_brokers(admin))
    new = []
    for topic in topics:
        settings = safe_settings(topic, replicas) | ({} if topic in (IDENTITY, *TOPICS) else _SMALL_SEGMENTS)
        new.append(
            NewTopic(config.name(topic), 1 if topic == IDENTITY else partitions, replicas, topic_configs=settings)
        )
    for name, code, *message in (await admin.create_topics(new)).topic_errors:
        error = errors.for_code(code)
        if error not in (errors.NoError, errors.TopicAlreadyExistsError) and not error.retriable:
            raise InputError(f"Kafka will not make the topic {name}: {(*message, None)[0] or error.__name__}")


async def _check_retention(admin: AIOKafkaAdminClient, config: KafkaConfig) -> None:
    """Nobody knows for how long such a topic has been losing records, so it is not simply put right."""
    names = {config.name(topic): topic for topic in (IDENTITY, *ALL_TOPICS)}
    for name, settings in (await settings_of(admin, names)).items():
        (_check_compacted if names[name] in COMPACTED else _check_kept)(name, settings.in_force)


def _check_kept(name: str, settings: dict[str, Any]) -> None:
    for key, needed in FOR_EVER.items():
        if settings[key] != needed:
            raise InputError(
                f"The Kafka topic {name} would lose records, as its {key} is {settings[key]}; set it to {needed}."
            )


def _check_compacted(name: str, settings: dict[str, Any]) -> None:
    if (policy := settings["cleanup.policy"]) != "compact":
        raise InputError(f"The Kafka topic {name} has the cleanup.policy {policy}; set it to compact.")
    if settings.get(LAG) == NEVER:
        raise InputError(f"The Kafka topic {name} might never erase anything; set its {LAG} to {LAG_MS}.")
