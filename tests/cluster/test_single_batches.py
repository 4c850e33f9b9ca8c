"""A commit that fits in one batch is sent outside any transaction, and must be fenced and stored once all the same."""

import asyncio

import pytest
from aiokafka import AIOKafkaProducer, errors

from rentier.platform.log import FencedError
from rentier.platform.log.kafka import producer
from tests.support.hosting import until
from tests.support.log_contract import HERE, owning, pairs, stored

FIRST, SECOND, LATE = ("k", b"first"), ("k", b"second"), ("k", b"late")
LARGE = [("k", bytes(200_000))] * 2


@pytest.fixture
def never_renewed(monkeypatch):
    monkeypatch.setattr(producer, "_TRANSACTION_MS", 600_000)
    monkeypatch.setattr(producer, "_RENEW_AFTER_S", 500)
    monkeypatch.setattr(producer, "_END_AFTER_S", 500)


async def test_small_commits_take_no_marker_and_keep_their_order_with_large_ones(kafka_log, never_renewed):
    async with owning(kafka_log) as appender:
        stop = await appender.append([FIRST], b"")
        assert await appender.append([SECOND], b"") == stop + 1 == await kafka_log.end(HERE)
        await appender.append(LARGE, b"")
        await appender.save_checkpoint(b"checkpoint")
        await appender.append([LATE], b"")
    assert pairs(await stored(kafka_log)) == [FIRST, SECOND, *LARGE, LATE]


async def test_an_owner_that_writes_no_marker_as_in_the_first_release_fences_too(kafka_log, config, never_renewed):
    async with owning(kafka_log) as old:
        await old.append([FIRST], b"")
        async with AIOKafkaProducer(transactional_id=config.name("games.0"), **config.client()):
            with pytest.raises(FencedError):
                await old.append([LATE], b"")
    assert pairs(await stored(kafka_log)) == [FIRST]


async def test_a_claim_fences_an_owner_whose_empty_transaction_has_left_no_marker(kafka_log, never_renewed):
    async with owning(kafka_log) as old:
        await old.append([FIRST], b"")
        await old._producer._producer.abort_transaction()  # the owner still takes it to be open
        async with owning(kafka_log):
            with pytest.raises(FencedError):
                await old.append([LATE], b"")
    assert pairs(await stored(kafka_log)) == [FIRST]


async def test_a_fenced_owner_sends_nothing_on_a_new_connection(kafka_log, never_renewed, monkeypatch):
    """By then the partition might have forgotten the newer epoch."""
    async with owning(kafka_log) as old:
        await old.append([FIRST], b"")
        old._producer._connection.close()
        async with owning(kafka_log):
            monkeypatch.setattr(producer, "ProduceRequest", lambda *_: pytest.fail("A batch was sent."))
            with pytest.raises(FencedError):
                await old.append([LATE], b"")


async def test_a_batch_whose_answer_is_lost_is_stored_once(kafka_log, never_renewed):
    async with owning(kafka_log) as appender:
        stop = await appender.append([FIRST], b"")
        connection = appender._producer._connection
        send = connection.send

        async def lose_the_answer(request, **options):
            await send(request, **options)
            raise errors.KafkaConnectionError

        connection.send = lose_the_answer
        assert await appender.append([SECOND], b"") == stop + 1
        await appender.append([LATE], b"")
    assert pairs(await stored(kafka_log)) == [FIRST, SECOND, LATE]


@pytest.mark.parametrize("is_replaced", [False, True])
async def test_a_quiet_owner_ends_its_transaction_and_writes_again_unless_replaced(kafka_log, monkeypatch, is_replaced):
    monkeypatch.setattr(producer, "_END_AFTER_S", 0)
    async with owning(kafka_log) as appender:
        stop = await appender.append([FIRST], b"")

        async def has_a_marker():
            return await kafka_log.end(HERE) > stop

        await until(has_a_marker)
        if is_replaced:
            await (await kafka_log.claim(HERE)).close()
        [outcome] = await asyncio.gather(appender.append([SECOND], b""), return_exceptions=True)
    assert isinstance(outcome, FencedError) == is_replaced
    assert pairs(await stored(kafka_log)) == ([FIRST] if is_replaced else [FIRST, SECOND])


async def test_a_commit_finds_its_leader_after_a_checkpoint(kafka_log):
    """Once aiokafka has sent to a topic, it keeps track of only the topics that it has been told of."""
    await (await kafka_log.claim(HERE)).close()  # a producer that waits for a new coordinator learns of every topic
    async with owning(kafka_log) as appender:
        await appender.save_checkpoint(b"checkpoint")
        await appender.append([FIRST], b"")
    assert pairs(await stored(kafka_log)) == [FIRST]


async def test_a_claim_on_a_slow_broker_may_take_longer_than_any_one_step(kafka_log, config, monkeypatch):
    write_marker = producer.FencedProducer.write_marker

    async def slowly(self, partition):
        await asyncio.sleep(0.51 * config.timeout_s)
        await write_marker(self, partition)

    monkeypatch.setattr(producer.FencedProducer, "write_marker", slowly)
    async with owning(kafka_log) as appender:
        await appender.append([FIRST], b"")
    assert pairs(await stored(kafka_log)) == [FIRST]
