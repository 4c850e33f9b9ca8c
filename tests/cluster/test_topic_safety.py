"""Topics that are, or become, unsafe."""

import asyncio
import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, aclosing, suppress
from dataclasses import replace

import pytest
from aiokafka.admin import RecordsToDelete
from aiokafka.admin.config_resource import ConfigResource, ConfigResourceType
from aiokafka.protocol.admin import CreateAclsRequest

from deploy.health import is_serving
from deploy.local.kafka import LocalKafka
from deploy.local.ports import HOST, free_port
from deploy.local.processes import ServiceProcess
from deploy.local.three_brokers import ThreeBrokers
from rentier.errors import DamagedLogError, UnavailableError
from rentier.platform.log.kafka.connection import KafkaConfig
from rentier.platform.log.kafka.log import open_kafka_log
from rentier.platform.log.kafka.topics import EVERY_TOPIC, settings_of
from tests.cluster.rig import Rig, logged, metric
from tests.support.hosting import until
from tests.support.log_contract import HERE, owning, pairs, stored

# As Kafka numbers what a permission is for.
TOPIC, GROUP, TRANSACTIONAL_ID = 2, 3, 5
READ, WRITE, DESCRIBE_CONFIGS = 3, 4, 10
UNSAFE = {"retention.ms": "60000", "unclean.leader.election.enable": "true", "max.message.bytes": "2000000"}


async def settings(log, topic):
    [found] = (await settings_of(log.admin, [log.config.name(topic)])).values()
    return found.in_force


async def alter(log, topic, changes):
    await log.admin.alter_configs([ConfigResource(ConfigResourceType.TOPIC, log.config.name(topic), changes)])
    await until_set(log, topic, changes)


async def until_set(log, topic, wanted):
    async def is_set():
        await asyncio.sleep(0.1)
        return wanted.items() <= (await settings(log, topic)).items()

    await until(is_set, 60)


async def replicas(log):
    topics = await log.admin.describe_topics([log.config.name(topic) for topic in EVERY_TOPIC])
    return {len(partition["replicas"]) for topic in topics for partition in topic["partitions"]}


async def opened(stack, config):
    """As a service does, it tries again."""

    async def attempt():
        try:
            return await stack.enter_async_context(open_kafka_log(config))
        except UnavailableError:
            return None

    return await until(attempt)


async def test_a_follower_stops_at_deleted_records_and_names_them(kafka_log, config):
    async with owning(kafka_log) as appender:
        await appender.append([("k", b"a"), ("k", b"b"), ("k", b"c")], b"")
    await kafka_log.admin.delete_records({config.place(HERE): RecordsToDelete(2)})
    async with asyncio.timeout(30), aclosing(kafka_log.follow({HERE: 1})) as pages:
        with pytest.raises(DamagedLogError, match="Offset 1 of games/0 has been deleted"):
            await anext(pages)


async def test_a_follower_that_is_overtaken_by_a_deletion_stops_there(kafka_log, config):
    async with owning(kafka_log) as appender, aclosing(kafka_log.follow({HERE: 0})) as pages:
        await appender.append([("k", b"first")], b"")
        reached = (await anext(pages)).stop
        for _ in range(8):  # more than it fetches ahead
            end = await appender.append([("k", secrets.token_bytes(200_000))], b"")
        await kafka_log.admin.delete_records({config.place(HERE): RecordsToDelete(end - 1)})
        with pytest.raises(DamagedLogError, match="of games/0 has been deleted"):  # noqa: PT012
            while True:
                reached = (await asyncio.wait_for(anext(pages), 30)).stop
                assert reached < end - 1


async def test_a_deleted_bookmark_is_not_taken_for_none(kafka_log, config):
    """Its owner would deal with all of its input again."""
    async with owning(kafka_log) as appender:
        stop = await appender.append([("k", b"v")], b"far")
        await kafka_log.admin.delete_records({config.place(HERE): RecordsToDelete(stop)})
        with pytest.raises(DamagedLogError, match="of games/0 has been deleted"):
            await appender.bookmark()


async def test_a_running_service_puts_settings_right_and_is_not_ready_once_records_are_gone(rig):
    await asyncio.to_thread(rig.start, "auction")
    [process] = rig.processes
    async with open_kafka_log(rig.config) as log:
        async with owning(log) as appender:
            await appender.append([("?k", b"v")], b"")
        await log.admin.alter_configs([ConfigResource(ConfigResourceType.TOPIC, rig.config.name("games"), UNSAFE)])
        await log.admin.delete_records({rig.config.place(HERE): RecordsToDelete(1)})

        async def has_said_both():
            said = " ".join(line["event"] for line in logged(process))
            return "games was unsafe with" in said and "Not ready: Kafka has deleted games/0 up to offset 1" in said

        await until(has_said_both)
        safe = {"retention.ms": "-1", "unclean.leader.election.enable": "false", "flush.messages": "1"}
        await until_set(log, "games", UNSAFE | safe)

    async def is_not_ready():
        return not is_serving(process.address)

    await until(is_not_ready)


async def test_a_deleted_topic_is_noticed_while_the_log_is_open(kafka_log, config):
    await kafka_log.admin.delete_topics([config.name("audits")])

    async def noticed():
        with suppress(UnavailableError):
            await kafka_log.check()
        return kafka_log.fault

    assert "audits has been deleted" in await until(noticed, 60)


async def test_without_a_transaction_coordinator_the_log_does_not_open_and_says_why(tmp_path):
    broker = LocalKafka(tmp_path, extra={"transaction.state.log.replication.factor": "3"})
    try:
        broker.start()
        with pytest.raises(UnavailableError, match=r"no transaction coordinator.*replication.factor, and has 1 up"):
            async with open_kafka_log(KafkaConfig(servers=broker.address, timeout_s=4)):
                pass
    finally:
        broker.kill()


async def test_what_kafka_does_not_permit_is_reported(servers, tmp_path):
    """The plain listener's user may do anything. The services' may use the topics, and no more."""
    address, password = f"{HOST}:{free_port()}", secrets.token_hex(8)
    login = f'org.apache.kafka.common.security.plain.PlainLoginModule required user_rentier="{password}";'
    extra = {
        "listeners": f"SASL_PLAINTEXT://{address}",
        "sasl.enabled.mechanisms": "PLAIN",
        "listener.name.sasl_plaintext.plain.sasl.jaas.config": login,
        "authorizer.class.name": "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
        "super.users": "User:ANONYMOUS",
    }
    broker = LocalKafka(tmp_path / "kafka", extra=extra)
    try:
        broker.start()
        with Rig(broker, servers[1], tmp_path / "cluster") as rig:
            async with open_kafka_log(rig.config) as log:
                await alter(log, "games", {"retention.ms": "-1", "unclean.leader.election.enable": "true"})
                for kind, operation in ((TOPIC, READ), (TOPIC, WRITE), (TOPIC, DESCRIBE_CONFIGS), (GROUP, READ)):
                    await allow(log, kind, operation)
                settings = {"": address, "_PROTOCOL": "SASL_PLAINTEXT", "_SASL_MECHANISM": "PLAIN"}
                settings |= {"_USERNAME": "rentier", "_PASSWORD": password}
                env = rig.env | {f"RENTIER_KAFKA{name}": value for name, value in settings.items()}
                rig.processes.append(process := ServiceProcess(["auction"], env, tmp_path / "auction.log"))
                process.start()

                async def cannot_write():
                    process.child.require_running()
                    return "No transaction can be started" in process.log_file.read_text()

                await until(cannot_write)
                assert not is_serving(process.address)
                assert "Ready." not in [line["event"] for line in logged(process)]
                await allow(log, TRANSACTIONAL_ID, WRITE)
                await asyncio.to_thread(process.wait_until_healthy)
            [risk] = [line["event"] for line in logged(process) if "games is unsafe" in line["event"]]
            assert "; set unclean.leader.election.enable=false, " in risk
            assert metric(process, "rentier_kafka_risks") == 1
    finally:
        broker.kill()


async def allow(log, kind, operation):
    literal, allowed = 3, 3
    request = CreateAclsRequest(kind, "*", literal, "User:rentier", "*", operation, allowed)
    assert (await log.admin._send_request(request)).creation_responses[0][0] == 0


async def test_topics_get_three_replicas_though_brokers_are_down_and_those_with_one_gain_the_rest(tmp_path):
    brokers = ThreeBrokers(tmp_path)
    del brokers.nodes[3].extra["request.timeout.ms"]
    config = KafkaConfig(servers=brokers.address, partitions=2)
    try:
        with ThreadPoolExecutor() as threads:
            list(threads.map(LocalKafka.start, [brokers.nodes[1], brokers.nodes[2]]))
        with pytest.raises(UnavailableError, match=r"no transaction coordinator.* has 2 up"):
            async with open_kafka_log(replace(config, timeout_s=5)):
                pass
        brokers.start()
        # As the first release made them when it saw only one broker.
        async with AsyncExitStack() as stack:
            log = await opened(stack, replace(config, replication=1))
            async with owning(log) as appender:
                await appender.append([("k", b"kept")], b"")
            await log.check()
            assert await replicas(log) == {1}

        async with AsyncExitStack() as stack:
            log = await opened(stack, config)

            async def is_repaired():
                await log.check()
                found = await settings_of(log.admin, map(config.name, EVERY_TOPIC))
                return {each.in_force["min.insync.replicas"] for each in found.values()} == {"2"}

            await until(is_repaired)
            assert await replicas(log) == {3}
            [risk] = log.risks
            assert "broker 3 has request.timeout.ms=30000" in risk

        brokers.nodes[3].stop()
        async with AsyncExitStack() as stack:
            assert pairs(await stored(await opened(stack, config))) == [("k", b"kept")]
            later = await opened(stack, replace(config, prefix="later"))
            assert len((await later.admin.describe_cluster())["brokers"]) == 2
            assert await replicas(later) == {3}
            assert (await settings(later, "games"))["min.insync.replicas"] == "2"
    finally:
        brokers.kill()
