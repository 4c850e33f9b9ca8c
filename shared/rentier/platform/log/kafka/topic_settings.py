"""The settings that Kafka topics need in order to lose no record."""

from collections.abc import Iterable
from typing import NamedTuple

from aiokafka import errors
from aiokafka.admin import AIOKafkaAdminClient
from aiokafka.admin.config_resource import ConfigResource, ConfigResourceType

from rentier.platform.log.interface import ALL_TOPICS, COMPACTED

IDENTITY = "identity"
MOST_REPLICAS = 3
IN_SYNC = "min.insync.replicas"
FOR_EVER = {"retention.ms": "-1", "retention.bytes": "-1", "cleanup.policy": "delete"}
# A segment is closed by the first record that comes after this long, and is then compacted whatever its size.
LAG, LAG_MS = "max.compaction.lag.ms", str(30 * 60_000)
NEVER = str(2**63 - 1)
_SET_ON_THE_TOPIC = 1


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
