import asyncio
from contextlib import aclosing

from rentier.errors import StorageError
from rentier.platform.log import FencedError
from tests.support.log_contract import HERE, THERE, pairs, stored

ENTRY = ("k", b"v")


async def test_appends_that_come_together_share_one_transaction(log):
    appenders, statements = [await log.claim(HERE), await log.claim(THERE)], []
    log._db.set_trace_callback(statements.append)
    assert await asyncio.gather(*(each.append([ENTRY], b"") for each in appenders)) == [1, 1]
    assert statements.count("COMMIT") == 1


async def test_a_fenced_owner_fails_alone(log):
    old, other = await log.claim(HERE), await log.claim(THERE)
    await log.claim(HERE)
    refusal, end = await asyncio.gather(old.append([ENTRY], b""), other.append([ENTRY], b""), return_exceptions=True)
    assert (type(refusal), end) == (FencedError, 1)
    assert (await stored(log, HERE), pairs(await stored(log, THERE))) == ([], [ENTRY])


async def test_no_append_of_a_failed_transaction_is_acknowledged(log):
    small, large = await log.claim(HERE), await log.claim(THERE)
    log._db.execute("PRAGMA max_page_count = 16")
    appends = small.append([ENTRY], b""), large.append([ENTRY], bytes(1_000_000))
    outcomes = await asyncio.gather(*appends, return_exceptions=True)
    assert all(isinstance(each, StorageError) for each in outcomes)
    assert await log.ends([HERE, THERE]) == {HERE: 0, THERE: 0}


async def test_followers_get_an_append_whose_caller_is_cancelled_as_it_is_stored(log):
    appender = await log.claim(HERE)
    async with aclosing(log.follow({HERE: 0})) as batches, asyncio.timeout(60):
        following = asyncio.ensure_future(anext(batches))
        appending = asyncio.create_task(appender.append([ENTRY], b""))
        while not await log.end(HERE):  # noqa: ASYNC110
            await asyncio.sleep(0)
        assert appending.cancel()
        assert pairs((await following).entries) == [ENTRY]
