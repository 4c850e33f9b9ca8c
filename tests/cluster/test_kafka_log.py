import asyncio
from contextlib import aclosing
from dataclasses import replace

import pytest
from aiokafka import AIOKafkaProducer
from aiokafka.admin import NewPartitions, NewTopic, RecordsToDelete
from aiokafka.admin.config_resource import ConfigResource, ConfigResourceType

from deploy.local.kafka import LocalKafka
from rentier.errors import DamagedLogError, InputError, UnavailableError
from rentier.platform.log import TOPICS
from rentier.platform.log.kafka.connection import KafkaConfig
from rentier.platform.log.kafka.log import open_kafka_log
from tests.support.hosting import until
from tests.support.log_contract import HERE, Contract, owning, pairs, stored


@pytest.fixture
def log(kafka_log):
    return kafka_log


@pytest.fixture
async def twin(log, config):
    async with open_kafka_log(replace(config, partitions=7)) as twin:
        yield twin


class TestContract(Contract):
    pass


async def refusal_to_open(config):
    """A change to a topic takes a moment to show."""

    async def attempt():
        try:
            async with open_kafka_log(config):
                return None
        except (InputError, DamagedLogError) as error:
            return str(error)

    return await until(attempt, 30)


async def test_topics_are_made_with_their_partitions_and_never_expire(log, config):
    names = [config.name(topic) for topic in TOPICS]
    assert [len(topic["partitions"]) for topic in await log.admin.describe_topics(names)] == [2] * len(TOPICS)
    [response] = await log.admin.describe_configs([ConfigResource(ConfigResourceType.TOPIC, name) for name in names])
    for *_, entries in response.resources:
        wanted = {"retention.ms": "-1", "retention.bytes": "-1", "flush.messages": "1"}
        assert {entry[0]: entry[1] for entry in entries if entry[0] in wanted} == wanted


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({}, "retention.ms is 604800000; set it to -1"),
        ({"retention.ms": "-1", "retention.bytes": "1000000"}, "retention.bytes is 1000000"),
        ({"retention.ms": "-1", "cleanup.policy": "compact"}, "cleanup.policy is compact"),
    ],
)
async def test_a_topic_that_would_lose_records_is_refused(log, config, settings, cause):
    other = replace(config, prefix=f"{config.prefix}-other")
    await log.admin.create_topics([NewTopic(other.name("audits"), 2, 1, topic_configs=settings)])
    assert f"{other.name('audits')} would lose records, as its {cause}" in await refusal_to_open(other)


async def test_topics_that_have_been_given_more_partitions_are_refused(log, config):
    await log.admin.create_partitions({config.name("audits"): NewPartitions(3)})
    assert "has 3 partitions, and must have 2" in await refusal_to_open(config)


async def test_a_log_that_has_lost_its_beginning_or_a_topic_is_refused(log, config):
    async with owning(log) as appender:
        await appender.append([("k", b"a"), ("k", b"b")], b"")
    await stored(log)
    await log.admin.delete_records({config.place(HERE): RecordsToDelete(1)})
    assert "deleted games/0 up to offset 1" in await refusal_to_open(config)
    await log.admin.delete_topics([config.name("audits")])

    async def topic_is_missed():
        return "audits has been deleted" in await refusal_to_open(config)

    await until(topic_is_missed, 30)


async def test_more_replicas_than_brokers_is_said_plainly(config):
    assert "Kafka will not make the topic" in await refusal_to_open(replace(config, replication=3))


async def test_processes_that_start_together_agree_on_the_log(config):
    async def identity():
        async with open_kafka_log(config) as log:
            return log.identity

    assert len(set(await asyncio.gather(*(identity() for _ in range(4))))) == 1


async def test_what_a_dead_owner_left_uncommitted_is_never_read(log, config):
    async with owning(log) as first:
        await first.append([("k", b"kept")], b"kept")
    async with aclosing(log.follow({HERE: 0})) as pages:
        seen = pairs((await anext(pages)).entries)
        dead = AIOKafkaProducer(transactional_id=config.name("games.0"), **config.client())
        await dead.start()
        await dead.begin_transaction()
        for _ in range(50):
            await dead.send_and_wait(config.name("games"), b"lost", b"k", 0, headers=[("bookmark", b"bG9zdA==")])
        async with owning(log) as heir:
            assert await heir.bookmark() == b"kept"
        await dead.stop()
        end = await log.end(HERE)
        while (page := await anext(pages)).stop < end:
            seen += pairs(page.entries)
    assert seen + pairs(page.entries) == pairs(await stored(log)) == [("k", b"kept")]


async def test_a_strangers_record_is_delivered_whatever_its_key_and_headers(log, config):
    async with owning(log) as appender:
        start = await appender.append([("k", b"v")], b"ours")
        async with AIOKafkaProducer(**config.client()) as stranger:
            await stranger.send_and_wait(config.name("games"), None, b"\xff", 0, headers=[("h", b"\xff")])
        assert await appender.bookmark() == b"ours"
    async with aclosing(log.follow({HERE: start})) as pages:
        while not (page := await anext(pages)).entries:
            pass
    assert pairs(page.entries) == [("\ufffd", b"")]


async def test_a_transaction_that_the_broker_left_without_a_marker_is_not_acknowledged_and_is_cleared(tmp_path):
    """Without its check, a broker takes records that the coordinator knows nothing of, and they get no marker."""
    broker = LocalKafka(tmp_path, extra={"transaction.partition.verification.enable": "false"})
    try:
        broker.start()
        async with open_kafka_log(KafkaConfig(servers=broker.address, partitions=2)) as log:
            for topic in ("games", "games.checkpoints"):
                async with owning(log) as appender:
                    await appender.append([("k", b"kept")], b"kept")
                    appender._config = replace(log.config, timeout_s=1)
                    appender._producer._transaction.maybe_add_partition_to_txn = lambda place: None
                    large = [("k", bytes(200_000))] * 2  # a smaller commit needs no transaction
                    with pytest.raises(UnavailableError):
                        await (appender.append(large, b"x") if topic == "games" else appender.save_checkpoint(b"x"))
                async with owning(log) as heir:
                    assert (await heir.bookmark(), await heir.checkpoint()) == (b"kept", b"")
            assert pairs(await stored(log)) == [("k", b"kept")] * 2
    finally:
        broker.kill()
