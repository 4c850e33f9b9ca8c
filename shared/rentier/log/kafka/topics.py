"""Making the topics, and refusing ones that would lose records."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from aiokafka import errors
from aiokafka.admin import AIOKafkaAdminClient, NewTopic
from aiokafka.admin.config_resource import ConfigResource, ConfigResourceType

from rentier.errors import InputError
from rentier.log.interface import ALL_TOPICS, COMPACTED, TOPICS
from rentier.log.kafka.connection import KafkaConfig

IDENTITY = "identity"
_FOR_EVER = {"retention.ms": "-1", "retention.bytes": "-1", "cleanup.policy": "delete"}
_LATEST_ONLY = {"cleanup.policy": "compact", "segment.bytes": str(16 << 20)}
# A segment is closed by the first record that comes after this long, and is then compacted whatever its size.
_LAG = "max.compaction.lag.ms"
_ERASING = _LATEST_ONLY | {_LAG: str(30 * 60_000)}
_NEVER = str(2**63 - 1)


def checkpoints_of(topic: str) -> str:
    return f"{topic}.checkpoints"


async def set_up_topics(
    admin: AIOKafkaAdminClient, config: KafkaConfig, has_had_compacted: Callable[[], Awaitable[bool]]
) -> int:
    """Returns the number of partitions. Any number of processes may do this at once."""
    wanted = [IDENTITY, *ALL_TOPICS, *map(checkpoints_of, ALL_TOPICS)]
    made: tuple[str, ...] = TOPICS
    while True:
        found = {topic["topic"]: len(topic["partitions"]) for topic in await admin.describe_topics()}
        count = found.get(config.name(TOPICS[0])) or config.partitions
        missing = [topic for topic in wanted if not found.get(config.name(topic))]
        if not missing:
            break
        # The identity is made last, so a topic that is missing beside it has been deleted.
        if IDENTITY not in missing and (lost := [topic for topic in missing if topic in made]):
            raise InputError(f"The Kafka topic {config.name(lost[0])} has been deleted; restore it from a backup.")
        if IDENTITY not in missing and set(COMPACTED) & set(missing) and await has_had_compacted():
            made = ALL_TOPICS
            continue  # another process may have made them just now
        await _create(admin, config, [topic for topic in missing if topic != IDENTITY] or missing, count)
        await asyncio.sleep(0.05)
    for topic in wanted[1:]:
        if (partitions := found[config.name(topic)]) != count:
            raise InputError(
                f"The Kafka topic {config.name(topic)} has {partitions} partitions, and must have {count}."
            )
    await _check_retention(admin, config)
    return count


async def _create(admin: AIOKafkaAdminClient, config: KafkaConfig, topics: list[str], partitions: int) -> None:
    copies = config.replication or min(3, len((await admin.describe_cluster())["brokers"]))
    safety = {"min.insync.replicas": str(copies // 2 + 1), "unclean.leader.election.enable": "false"}
    if copies == 1:
        safety["flush.messages"] = "1"  # Kafka trusts its replicas and not the disk, and here it has none
    new = []
    for topic in topics:
        kept = _ERASING if topic in COMPACTED else _FOR_EVER
        settings = safety | kept if topic in (IDENTITY, *ALL_TOPICS) else _LATEST_ONLY
        new.append(NewTopic(config.name(topic), 1 if topic == IDENTITY else partitions, copies, topic_configs=settings))
    for name, code, *message in (await admin.create_topics(new)).topic_errors:
        error = errors.for_code(code)
        if error not in (errors.NoError, errors.TopicAlreadyExistsError) and not error.retriable:
            raise InputError(f"Kafka will not make the topic {name}: {(*message, None)[0] or error.__name__}")


async def _check_retention(admin: AIOKafkaAdminClient, config: KafkaConfig) -> None:
    names = {config.name(topic): topic for topic in (IDENTITY, *ALL_TOPICS)}
    for response in await admin.describe_configs([ConfigResource(ConfigResourceType.TOPIC, name) for name in names]):
        for code, _, _, name, entries in response.resources:
            if code:
                raise errors.for_code(code)(name)
            settings: dict[str, Any] = {entry[0]: entry[1] for entry in entries}
            (_check_compacted if names[name] in COMPACTED else _check_kept)(name, settings)


def _check_kept(name: str, settings: dict[str, Any]) -> None:
    for key, needed in _FOR_EVER.items():
        if settings[key] != needed:
            raise InputError(
                f"The Kafka topic {name} would lose records, as its {key} is {settings[key]}; set it to {needed}."
            )


def _check_compacted(name: str, settings: dict[str, Any]) -> None:
    if (policy := settings["cleanup.policy"]) != "compact":
        raise InputError(f"The Kafka topic {name} has the cleanup.policy {policy}; set it to compact.")
    if settings.get(_LAG) == _NEVER:
        raise InputError(f"The Kafka topic {name} might never erase anything; set its {_LAG} to {_ERASING[_LAG]}.")
