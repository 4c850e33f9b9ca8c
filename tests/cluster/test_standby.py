"""During an upgrade, a new instance begins its work only when no older one could misread it, or spoil its own."""

import asyncio
import logging
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest
from aiokafka import AIOKafkaConsumer
from google.protobuf.message import DecodeError

from rentier.errors import InputError
from rentier.platform.log import AUDITS, GAMES, partitions_of
from rentier.platform.log.kafka.checkpoints import GENERATION, Checkpoint, checkpoint_partition
from rentier.server.standby import Standby
from rentier.v1.storage_pb2 import Bookmark
from tests.support.hosting import in_background, until
from tests.support.log_contract import HERE, owning
from tests.support.projector_contract import projector, seen, write

KEPT = Bookmark(places=[{"topic": GAMES, "offset": 7}]).SerializeToString()


def released_member(log, service):
    """It joins its group as release 0.1.0 does."""
    options = log.config.client() | {"client_id": "127.0.0.1:1 0a0b0c0d", "enable_auto_commit": False}
    return AIOKafkaConsumer(log.config.name(GAMES), group_id=log.config.name(service), **options)


@asynccontextmanager
async def new_instance(log, service, *projectors):
    standby, shares = Standby(log, service, {service: SimpleNamespace(projectors=projectors)}, "127.0.0.1:2"), []

    async def has_a_share():
        return shares

    standby.until_it_works = lambda: until(has_a_share)
    async with in_background(standby.keep(shares.append)):
        yield standby


@pytest.fixture
def until_logged(caplog):
    caplog.set_level(logging.INFO, "rentier.server.standby")

    async def wait(words):
        async def is_logged():
            return f"Standing by until {words}." in caplog.messages

        await until(is_logged)

    return wait


async def overwrite_checkpoint(log, records):
    async with owning(log) as appender:
        await appender._commit(checkpoint_partition(HERE), records)


async def until_ready(standby):
    async def is_ready():
        return standby.is_ready

    await until(is_ready)


async def test_it_waits_for_earlier_services_and_is_ready_once_only_its_own_is_left(kafka_log, until_logged):
    async with (
        released_member(kafka_log, "gateway"),
        released_member(kafka_log, "game") as game,
        released_member(kafka_log, "bank") as bank,
        new_instance(kafka_log, "game") as standby,
    ):
        await until_logged("the older instances of bank have stopped")
        assert not standby.is_ready
        await bank.stop()
        await until_ready(standby)
        assert not standby.has_begun.is_set()
        await game.stop()
        await standby.until_it_works()


async def test_it_fills_its_tables_while_an_instance_with_other_tables_works(kafka_log, database):
    await write(kafka_log, "ab")
    async with new_instance(kafka_log, "archive", projector(kafka_log, database)) as old:
        await old.until_it_works()
        async with new_instance(kafka_log, "archive", tables := projector(kafka_log, database, version=2)) as standby:
            await until_ready(standby)
            assert (await tables.peek(seen), standby.has_begun.is_set()) == ("ab", False)


async def test_instances_of_one_release_work_together_and_so_do_all_gateways(kafka_log):
    async with new_instance(kafka_log, "game") as first, new_instance(kafka_log, "game") as second:
        await asyncio.gather(first.until_it_works(), second.until_it_works())
    async with released_member(kafka_log, "gateway"), new_instance(kafka_log, "gateway") as gateway:
        await gateway.until_it_works()


async def test_games_wait_for_a_new_bank_even_if_the_old_one_is_down(kafka_log, until_logged):
    await overwrite_checkpoint(kafka_log, [(b"0", KEPT, [])])
    async with new_instance(kafka_log, "game") as standby:
        await until_logged("a new instance of bank has taken over")
        for partition in partitions_of(kafka_log, AUDITS):
            assert not standby.has_begun.is_set()
            await (await kafka_log.claim(partition)).close()
        await standby.until_it_works()


async def test_a_claim_keeps_a_released_checkpoint_and_leaves_one_that_the_release_cannot_read(kafka_log):
    await overwrite_checkpoint(kafka_log, [(b"0", KEPT, [])])
    for _ in range(2):
        async with owning(kafka_log) as appender:
            assert await appender.checkpoint() == KEPT
    stored = await kafka_log._reader.last(checkpoint_partition(HERE), lambda record: True)
    with pytest.raises(DecodeError):
        Bookmark.FromString(stored.value)


async def test_a_partition_that_a_later_generation_has_owned_is_refused(kafka_log):
    await overwrite_checkpoint(kafka_log, Checkpoint(KEPT, GENERATION + 1).records())
    with pytest.raises(InputError, match="A newer rentier has written games/0"):
        await kafka_log.claim(HERE)
