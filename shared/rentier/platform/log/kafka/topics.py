"""Makes the Kafka topics with the settings that lose no record, and refuses ones that would lose some."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from typing import NamedTuple

from aiokafka import errors
from aiokafka.admin import AIOKafkaAdminClient, NewTopic
from aiokafka.admin.config_resource import ConfigResource, ConfigResourceType

from rentier.errors import InputError
from rentier.platform.log import ALL_TOPICS, COMPACTED, LADDER_TOPICS, TOPICS
from rentier.platform.log.kafka.connection import KafkaConfig

IDENTITY = "identity"
MOST_REPLICAS = 3
IN_SYNC = "min.insync.replicas"
FOR_EVER = {"retention.ms": "-1", "retention.bytes": "-1", "cleanup.policy": "delete"}
# A segment is closed by the first record that comes after this long, and is then compacted whatever its size.
LAG, LAG_MS = "max.compaction.lag.ms", str(30 * 60_000)
NEVER = str(2**63 - 1)
_SET_ON_THE_TOPIC = 1
# Kafka never compacts the segment that it is writing.
_SMALL_SEGMENTS = {"segment.bytes": str(16 << 20)}


def checkpoints_of(topic: str) -> str:
    return f"{topic}.checkpoints"


EVERY_TOPIC = (IDENTITY, *ALL_TOPICS, *map(checkpoints_of, ALL_TOPICS))


def safe_settings(topic: str, replicas: int) -> dict[str, str]:
    settings = {IN_SYNC: str(replicas // 2 + 1), "unclean.leader.election.enable": "false"}
    # Kafka would otherwise refuse the records of a machine whose clock is an hour fast.
    settings["message.timestamp.type"] = "LogAppendTime"
    if topic not in (IDENTITY, *ALL_TOPICS):
        return settings | {"cleanup.policy": "compact"}
    if replicas == 1:
        settings["flush.messages"] = "1"  # Kafka trusts its replicas and not the disk, and here it has none
    return settings | ({"cleanup.policy": "compact", LAG: LAG_MS} if topic in COMPACTED else FOR_EVER)


class TopicSettings(NamedTuple):
    in_force: dict[str, str]
    own: dict[str, str]  # without those that it takes from the broker


async def settings_of(admin: AIOKafkaAdminClient, names: Iterable[str]) -> dict[str, TopicSettings]:
    found = {}
    for response in await admin.describe_configs([ConfigResource(ConfigResourceType.TOPIC, name) for name in names]):
        for code, _, _, name, entries in response.resources:
            if code:
                raise errors.for_code(code)(name)
            own = {key: value for key, value, _, source, *_ in entries if source == _SET_ON_THE_TOPIC}
            found[name] = TopicSettings({key: value for key, value, *_ in entries}, own)
    return found


async def set_up_topics(
    admin: AIOKafkaAdminClient, config: KafkaConfig, has_had_ladders: Callable[[], Awaitable[bool]]
) -> int:
    """Returns the number of partitions. Any number of processes may do this at once."""
    expected = set(ALL_TOPICS) - set(LADDER_TOPICS)
    while True:
        found = await _partition_counts(admin)
        count = found.get(config.name(TOPICS[0])) or config.partitions
        missing = [topic for topic in EVERY_TOPIC if not found.get(config.name(topic))]
        if not missing:
            break
        # The identity is made last, so a topic that is missing beside it has been deleted.
        if IDENTITY not in missing:
            if lost := [topic for topic in missing if topic in expected]:
                raise InputError(f"The Kafka topic {config.name(lost[0])} has been deleted; restore it from a backup.")
            if set(missing) & set(LADDER_TOPICS) and await has_had_ladders():
                expected = set(ALL_TOPICS)
                continue  # to look again, since another process may have made them just now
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
    for name, (settings, _) in (await settings_of(admin, names)).items():
        if names[name] not in COMPACTED:
            for key, needed in FOR_EVER.items():
                if settings[key] != needed:
                    raise InputError(
                        f"The Kafka topic {name} would lose records, as its {key} is {settings[key]}; "
                        f"set it to {needed}."
                    )
        elif (policy := settings["cleanup.policy"]) != "compact":
            raise InputError(f"The Kafka topic {name} has the cleanup.policy {policy}; set it to compact.")
        elif settings.get(LAG) == NEVER:
            raise InputError(f"The Kafka topic {name} might never erase anything; set its {LAG} to {LAG_MS}.")
