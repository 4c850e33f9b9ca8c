import asyncio
from dataclasses import replace

import pytest
from aiokafka import AIOKafkaProducer
from aiokafka.admin import NewTopic
from aiokafka.admin.config_resource import ConfigResource, ConfigResourceType

from deploy.local.kafka import LocalKafka
from rentier.errors import InputError
from rentier.platform.log import LADDER_TOPICS, Partition
from rentier.platform.log.kafka import topics
from rentier.platform.log.kafka.connection import KafkaConfig
from rentier.platform.log.kafka.log import open_kafka_log
from tests.support.hosting import until
from tests.support.log_contract import PEOPLE, latest, owning, pairs, stored


async def refusal_to_open(config):
    async def attempt():
        try:
            async with open_kafka_log(config):
                return None
        except InputError as error:
            return str(error)

    return await until(attempt, 30)


async def test_the_loss_of_the_accounts_is_noticed(kafka_log, config):
    await kafka_log.admin.delete_topics([config.name("accounts"), config.name("accounts.checkpoints")])
    assert "accounts has been deleted" in await refusal_to_open(config)


async def test_topics_from_before_ladders_gain_theirs_and_their_loss_is_then_noticed(kafka_log, config):
    config = replace(config, prefix=f"{config.prefix}-older")
    added = [*LADDER_TOPICS, *map(topics.checkpoints_of, LADDER_TOPICS)]
    older = [topic for topic in topics.EVERY_TOPIC if topic not in added]
    await topics._create(kafka_log.admin, config, older, 3)
    async with AIOKafkaProducer(**config.client()) as producer:
        for record in (b'{"layout": 1, "id": "older", "partitions": 3}', b'{"made": "compacted topics"}'):
            await producer.send_and_wait(config.name("identity"), record)
        await producer.send_and_wait(config.name("accounts"), b"kept", b"bob", PEOPLE.number)

    async def write(partition):
        async with open_kafka_log(config) as log, owning(log, partition) as appender:
            await appender.append([("k", b"new")], b"")

    partitions = [Partition(topic, 2) for topic in LADDER_TOPICS]
    await asyncio.gather(*map(write, partitions))
    async with open_kafka_log(config) as log:
        found = [pairs(await stored(log, each)) for each in (PEOPLE, *partitions)]
        assert (log.identity, found) == ("older", [[("bob", b"kept")], [("k", b"new")], [("k", b"new")]])
    await kafka_log.admin.delete_topics(list(map(config.name, added)))
    assert "ladders has been deleted" in await refusal_to_open(config)


@pytest.mark.parametrize(
    ("settings", "advice"),
    [({}, "set it to compact"), ({"cleanup.policy": "compact"}, "set its max.compaction.lag.ms to 1800000")],
)
async def test_accounts_that_would_expire_or_never_be_erased_are_refused(kafka_log, config, settings, advice):
    other = replace(config, prefix=f"{config.prefix}-other")
    await kafka_log.admin.create_topics([NewTopic(other.name("accounts"), 2, 1, topic_configs=settings)])
    assert advice in await refusal_to_open(other)


async def leave_an_abort_marker(config):
    """As a takeover does, when the last owner has died in mid-commit."""
    async with AIOKafkaProducer(transactional_id="former", **config.client()) as dead:
        await dead.begin_transaction()
        await dead.send_and_wait(config.name("accounts"), b"lost", b"bob", PEOPLE.number)
        async with AIOKafkaProducer(transactional_id="former", **config.client()):
            pass


async def test_the_broker_erases_old_values_and_what_it_leaves_can_be_read(tmp_path):
    """Hours pass in a moment here. The cleaner also empties the marker of a takeover, which readers must pass."""
    hasty = {"cleanup.policy": "compact", "max.compaction.lag.ms": "100", "delete.retention.ms": "100"}
    broker = LocalKafka(tmp_path, extra={"log.cleaner.backoff.ms": "100"})
    try:
        broker.start()
        config = KafkaConfig(servers=broker.address, partitions=2)
        async with open_kafka_log(config) as log:
            await log.admin.alter_configs([ConfigResource(ConfigResourceType.TOPIC, config.name("accounts"), hasty)])
            await leave_an_abort_marker(config)
            async with owning(log, PEOPLE) as appender:
                await appender.append([("ada", b"ada@example.org")], b"")
                await appender.append([("bob", b"kept"), ("ada", b"")], b"")
                rounds_since = 0
                async with asyncio.timeout(60):
                    while rounds_since < 8:
                        await asyncio.sleep(0.15)
                        await appender.append([("swept", b"now")], b"last")
                        rounds_since += "ada" not in dict(pairs(await stored(log, PEOPLE)))
        async with open_kafka_log(config) as log, owning(log, PEOPLE) as heir:
            assert latest(await stored(log, PEOPLE)) == {"bob": b"kept", "swept": b"now"}
            assert await heir.bookmark() == b"last"
        assert not any(b"ada@" in file.read_bytes() for file in tmp_path.glob("data/rentier.accounts-*/*.log"))
    finally:
        broker.kill()
