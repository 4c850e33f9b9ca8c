"""What every log promises. A test module imports `Contract`, and supplies the fixtures `log` and `twin`.

`twin` is the same log as another process would open it.
"""

import asyncio
import random
from contextlib import aclosing

import pytest

from rentier.platform.log import (
    ACCOUNTS,
    AUDITS,
    DELIVERIES,
    GAMES,
    SUBMISSIONS,
    FencedError,
    Partition,
    partition_of,
    scan,
)
from rentier.platform.log import owning as log_owning
from rentier.platform.runtime.writer import Writer, WriterConfig
from tests.support.hosting import in_background

HERE, THERE = Partition(GAMES, 0), Partition(AUDITS, 1)
PEOPLE = Partition(ACCOUNTS, 1)


async def stored(log, partition=HERE, start=0, stop=None):
    pages = scan(log, partition, start, await log.end(partition) if stop is None else stop)
    return [entry async for page in pages for entry in page.entries]


def pairs(entries):
    return [(entry.key, entry.value) for entry in entries]


def latest(entries):
    return {key: value for key, value in dict(pairs(entries)).items() if value}


class Scribe:
    """A desk with no input."""

    def __init__(self, lease, found):
        self.lease, self.found = lease, found

    def work(self):
        return False


class Contract:
    async def test_entries_come_back_in_order_and_only_from_their_partition(self, log, twin):
        written = [(f"ключ {n % 7}", n.to_bytes(4)) for n in range(6000)]
        async with owning(log) as appender:
            await appender.append(written[:1], b"")
            stop = await appender.append(written[1:], b"")
        entries = await stored(twin)
        assert pairs(entries) == written
        assert [entry.offset for entry in entries] == sorted({entry.offset for entry in entries})
        assert entries[-1].offset < stop <= await twin.end(HERE)
        assert await stored(twin, THERE) == []

    async def test_any_stretch_can_be_read(self, log):
        async with owning(log) as appender:
            for n in range(3):
                await appender.append([("k", bytes([n, m % 256])) for m in range(300)], b"")
        entries = await stored(log)
        for first, last in ((0, 0), (1, 298), (255, 256), (299, 300), (700, 899)):
            assert await stored(log, HERE, entries[first].offset, entries[last].offset + 1) == entries[first : last + 1]

    async def test_a_new_owner_fences_the_old(self, log, twin):
        async with owning(log) as old:
            await old.append([("k", b"before")], b"old")
            async with owning(twin) as new:
                with pytest.raises(FencedError):
                    await old.append([("k", b"too late")], b"stale")
                assert await new.bookmark() == b"old"
                await new.append([("k", b"after")], b"new")
        assert pairs(await stored(log)) == [("k", b"before"), ("k", b"after")]

    async def test_a_fenced_owner_saves_no_checkpoint(self, log, twin):
        async with owning(log) as old:
            await old.save_checkpoint(b"good")
            async with owning(twin) as new:
                with pytest.raises(FencedError):
                    await old.save_checkpoint(b"stale")
                assert await new.checkpoint() == b"good"

    async def test_claiming_one_partition_leaves_the_others_alone(self, log, twin):
        async with owning(log) as here, owning(twin, THERE) as there:
            await here.append([("k", b"here")], b"here")
            await there.append([("k", b"there")], b"there")
        assert pairs(await stored(log)) == [("k", b"here")]

    async def test_the_next_owner_gets_the_last_bookmark_and_checkpoint(self, log, twin):
        large = bytes(range(256)) * 10_000
        async with owning(log) as first:
            assert (await first.bookmark(), await first.checkpoint()) == (b"", b"")
            for mark in (b"\xff1", b"\xff2"):
                await first.append([("k", b"v")], mark)
                await first.save_checkpoint(large + mark)
        async with owning(twin) as second:
            assert (await second.bookmark(), await second.checkpoint()) == (b"\xff2", large + b"\xff2")

    async def test_a_follower_gets_the_past_and_then_the_future_without_gaps(self, log, twin):
        async with owning(log) as here, owning(log, THERE) as there:
            start = await here.append([("k", b"skipped")], b"")
            await here.append([("k", b"past")], b"")
            positions, seen = {HERE: start, THERE: 0}, []
            async with aclosing(twin.follow(positions)) as pages, asyncio.timeout(60):
                positions = dict(positions)
                async for page in pages:
                    assert page.start == positions[page.partition]
                    positions[page.partition] = page.stop
                    seen += [entry.value for entry in page.entries]
                    if page.entries and seen == [b"past"]:
                        await there.append([("k", b"future")], b"")
                    if len(seen) > 1 and positions == {each: await twin.end(each) for each in positions}:
                        break
        assert seen == [b"past", b"future"]

    async def test_a_follower_pauses_once_it_has_caught_up_and_then_gets_all_that_came_meanwhile(self, log):
        async with owning(log) as appender:

            async def pause():
                for value in (b"1", b"2", b"3"):
                    await appender.append([("k", value)], b"")

            await appender.append([("k", b"0")], b"")
            async with aclosing(log.follow({HERE: 0}, pause)) as pages, asyncio.timeout(60):
                seen = [[entry.value for entry in (await anext(pages)).entries] for _ in range(2)]
        assert seen == [[b"0"], [b"1", b"2", b"3"]]

    async def test_a_compacted_topic_keeps_the_latest_value_of_each_key_and_the_bookmark(self, log, twin):
        for partition in (PEOPLE, Partition(DELIVERIES, 0)):
            async with owning(log, partition) as old:
                await old.append([(f"ключ {n % 1200}", n.to_bytes(4)) for n in range(1500)], b"first")
                await old.append([("ключ 0", b"new"), ("ключ 1", b"")], b"second")
                async with owning(twin, partition) as new:
                    with pytest.raises(FencedError):
                        await old.append([("ключ 0", b"too late")], b"stale")
                    assert await new.bookmark() == b"second"
            entries = await stored(twin, partition)
            assert [entry.offset for entry in entries] == sorted({entry.offset for entry in entries})
            wanted = {f"ключ {n % 1200}": n.to_bytes(4) for n in range(1500) if n % 1200 > 1}
            assert latest(entries) == wanted | {"ключ 0": b"new"}

    async def test_a_follower_of_a_compacted_topic_learns_of_replacements_and_deletions(self, log, twin):
        async with owning(log, PEOPLE) as appender:
            await appender.append([("a", b"1"), ("a", b"2"), ("b", b"3")], b"")
            position, seen = 0, []
            async with aclosing(twin.follow({PEOPLE: 0})) as pages, asyncio.timeout(60):
                while latest(seen) != {"a": b"4"}:
                    page = await anext(pages)
                    assert page.start == position
                    position, seen = page.stop, [*seen, *page.entries]
                    if page.entries and latest(seen) == {"a": b"2", "b": b"3"}:
                        await appender.append([("a", b"4"), ("b", b"")], b"")

    async def test_large_values_come_a_few_megabytes_at_a_time_however_well_they_compress(self, log, twin):
        code, chunks = Partition(SUBMISSIONS, 1), [random.Random(0).randbytes(256 << 10), *[bytes(256 << 10)] * 23]
        written = [(f"chunk {n}", chunk) for n, chunk in enumerate(chunks)]
        async with owning(log, code) as appender:
            for first in range(0, len(written), 4):
                stop = await appender.append(written[first : first + 4], b"")
        read, followed = [page async for page in scan(twin, code, 0, stop)], []
        async with aclosing(twin.follow({code: 0})) as pages, asyncio.timeout(60):
            while not followed or followed[-1].stop < stop:
                followed.append(await anext(pages))
        for pages in (read, followed):
            assert max(sum(len(entry.value) for entry in page.entries) for page in pages) <= 3 << 20
            entries = [entry for page in pages for entry in page.entries]
            assert pairs(entries) == written
        for entry in entries[:3]:
            assert (await twin.read(code, entry.offset, entry.offset + 1)).entries == [entry]

    async def test_a_writer_with_no_input_finds_its_compacted_partition_as_it_was_left(self, log):
        async def set_up(lease, _):
            return Scribe(lease, latest(await stored(log, lease.partition)))

        writer = Writer(log, WriterConfig(writes=DELIVERIES, remembers=[], set_up=set_up))
        for before, value in (({}, b"1"), ({"k": b"1"}, b"2"), ({"k": b"2"}, b""), ({}, b"3")):
            async with in_background(writer.own(partition_of(log, DELIVERIES, "k").number)) as [owner]:
                handler = await writer.handler_for("k")
                handler.lease.add("k", value)
                await handler.lease.durable()
                assert (handler.found, owner.done()) == (before, False)

    async def test_every_process_sees_the_same_identity_and_partitions(self, log, twin):
        assert log.identity
        assert (log.identity, log.partition_count) == (twin.identity, twin.partition_count)


def owning(log, partition=HERE):
    return log_owning(log, partition)
