"""Giving topics the replicas and settings that they lack, and finding what only an operator can change."""

import logging
from typing import Any

from aiokafka import errors
from aiokafka.admin import AIOKafkaAdminClient
from aiokafka.admin.config_resource import ConfigResource, ConfigResourceType
from aiokafka.protocol.admin import AlterPartitionReassignmentsRequest

from rentier.platform.log.kafka.connection import KafkaConfig
from rentier.platform.log.kafka.topics import (
    EVERY_TOPIC,
    IN_SYNC,
    LAG,
    MOST_REPLICAS,
    NEVER,
    TopicSettings,
    safe_settings,
    settings_of,
)

# Other programs may depend on these too, so they are not rentier's to change.
_KAFKAS_OWN = ("__transaction_state", "__consumer_offsets")
_TIMEOUT, _TIMEOUT_MS = "request.timeout.ms", 10_000
_logger = logging.getLogger(__name__)

_Partitions = list[dict[str, Any]]


async def repair_topics(admin: AIOKafkaAdminClient, config: KafkaConfig) -> list[str]:
    """Returns a sentence for each risk that is left to an operator. Any number of processes may do this at once."""
    found = {topic["topic"]: topic["partitions"] for topic in await admin.describe_topics()}
    brokers = sorted(broker["node_id"] for broker in (await admin.describe_cluster())["brokers"])
    wanted = min(config.replication or MOST_REPLICAS, len(brokers))
    ours = {config.name(topic): topic for topic in EVERY_TOPIC if found.get(config.name(topic))}
    risks = []
    for name, settings in (await settings_of(admin, ours)).items():
        risks += await _change(admin, name, settings, _corrections(ours[name], found[name], settings.in_force))
        risks += await _add_replicas(admin, name, found[name], brokers, wanted)
    for name in _KAFKAS_OWN:
        if found.get(name) and _fewest(found[name], "replicas") < wanted:
            risks.append(f"{_too_few_replicas(name, found[name], wanted)}.")
    return risks + (await _slow_failover(admin, brokers) if len(brokers) > 1 else [])


async def _slow_failover(admin: AIOKafkaAdminClient, brokers: list[int]) -> list[str]:
    """A coordinator waits this long for a silent broker to take a commit's marker, and the partition waits with it."""
    resources = [ConfigResource(ConfigResourceType.BROKER, str(broker), {_TIMEOUT: None}) for broker in brokers]
    return [
        f"Kafka's broker {broker} has {_TIMEOUT}={value}, so a silent broker can stop some games for that long; "
        f"set it to {_TIMEOUT_MS} and restart the broker."
        for response in await admin.describe_configs(resources)
        for _, _, _, broker, entries in response.resources  # there are no entries without the permission to see them
        for _, value, *_ in entries
        if value and int(value) > 2 * _TIMEOUT_MS
    ]


def _fewest(partitions: _Partitions, which: str) -> int:
    return min(len(partition[which]) for partition in partitions)


def _corrections(topic: str, partitions: _Partitions, in_force: dict[str, str]) -> dict[str, str]:
    safe = safe_settings(topic, _fewest(partitions, "replicas"))
    # Asking for more replicas than have caught up would stop all writes. A later check sets it.
    if not int(in_force[IN_SYNC]) < int(safe[IN_SYNC]) <= _fewest(partitions, "isr"):
        del safe[IN_SYNC]
    if in_force.get(LAG) != NEVER:
        safe.pop(LAG, None)
    return {key: value for key, value in safe.items() if in_force.get(key, value) != value}


async def _change(admin: AIOKafkaAdminClient, name: str, old: TopicSettings, changes: dict[str, str]) -> list[str]:
    if not changes:
        return []
    was = ", ".join(f"{key}={old.in_force[key]}" for key in changes)
    needed = ", ".join(f"{key}={value}" for key, value in changes.items())
    # The request replaces all of the topic's own settings.
    [response] = await admin.alter_configs([ConfigResource(ConfigResourceType.TOPIC, name, old.own | changes)])
    [(code, message, *_)] = response.resources
    if code:
        refusal = _refusal(code, message)
        return [f"The Kafka topic {name} is unsafe with {was}; set {needed} with kafka-configs.sh. {refusal}"]
    _logger.warning("The Kafka topic %s was unsafe with %s, and has been given %s.", name, was, needed)
    return []


async def _add_replicas(
    admin: AIOKafkaAdminClient, name: str, partitions: _Partitions, brokers: list[int], wanted: int
) -> list[str]:
    plan: list[tuple[int, list[int], dict[int, bytes]]] = []
    for partition in partitions:
        number, replicas = partition["partition"], partition["replicas"]
        if len(replicas) < wanted:
            first = number % len(brokers)
            spare = [broker for broker in (*brokers[first:], *brokers[:first]) if broker not in replicas]
            plan.append((number, [*replicas, *spare][:wanted], {}))
    if not plan:
        return []
    # aiokafka has the request, but no method that sends it.
    response = await admin._send_request(AlterPartitionReassignmentsRequest(10_000, [(name, plan, {})], {}))
    results = [(code, message) for _, each, _ in response.responses for _, code, message, _ in each]
    for code, message in [(response.error_code, response.error_message), *results]:
        if code:
            return [f"{_too_few_replicas(name, partitions, wanted)}. {_refusal(code, message)}"]
    _logger.warning("The Kafka topic %s had too few replicas, and is being copied to %s brokers.", name, wanted)
    return []


def _too_few_replicas(name: str, partitions: _Partitions, wanted: int) -> str:
    return (
        f"The Kafka topic {name} has a replication factor of {_fewest(partitions, 'replicas')}, so the loss of one "
        f"broker can stop play or lose records; raise it to {wanted} with kafka-reassign-partitions.sh"
    )


def _refusal(code: int, message: str | None) -> str:
    return f"Kafka will not let rentier do so ({errors.for_code(code).__name__}{f': {message}' if message else ''})."
