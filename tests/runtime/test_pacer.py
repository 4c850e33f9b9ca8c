import asyncio
from contextlib import aclosing
from unittest.mock import AsyncMock

import pytest

from rentier.platform.log import AUDITS, GAMES, TOURNAMENTS, Partition
from rentier.platform.runtime import splitting
from rentier.platform.runtime.pacer import Pacer
from rentier.platform.runtime.writer import Writer, WriterConfig
from tests.support.hosting import in_background
from tests.support.log_contract import HERE, owning

AN_HOUR_S = 3600


def entries(count, in_a_row=1):
    return [(f"game {number // in_a_row % 2}", b"v") for number in range(count)]


async def passes():
    for _ in range(20):
        await asyncio.sleep(0)


def after_a_quiet_hour():
    pacer = Pacer(AN_HOUR_S)
    pacer._caught_up_at -= AN_HOUR_S
    return pacer


async def test_the_first_commit_comes_at_once_and_the_next_are_joined_until_somebody_waits(log):
    pacer = after_a_quiet_hour()
    async with owning(log) as appender, aclosing(pacer.follow(log, {HERE: 0})) as batches:
        await appender.append(entries(1), b"")
        assert (await anext(batches)).stop == 1
        joined = asyncio.ensure_future(anext(batches))
        for _ in range(3):
            await appender.append(entries(1), b"")
            await passes()
        assert not joined.done()
        with pacer.suspended():
            assert (await joined)[1:3] == (1, 4)
            await appender.append(entries(1), b"")
            assert (await anext(batches)).stop == 5


async def test_there_is_no_pause_after_a_large_batch(log):
    async with owning(log) as appender, aclosing(after_a_quiet_hour().follow(log, {HERE: 0})) as batches:
        for stop in (2000, 4000):
            await appender.append(entries(2000), b"")
            assert (await anext(batches)).stop == stop


async def test_a_large_commit_of_a_tournament_comes_in_small_parts_with_no_gap(log):
    partition, parts = Partition(TOURNAMENTS, 0), []
    async with owning(log, partition) as appender, aclosing(Pacer().follow(log, {partition: 0})) as batches:
        await appender.append(entries(350), b"")
        while not parts or parts[-1].stop < 350:
            parts.append(await anext(batches))
    assert [part[1:3] for part in parts] == [(0, 80), (80, 160), (160, 240), (240, 320), (320, 350)]
    assert [entry.offset for part in parts for entry in part.entries] == list(range(350))


async def sizes_of_parts(log, count, in_a_row=1, **options):
    parts = []
    async with owning(log) as appender, aclosing(Pacer(**options).follow(log, {HERE: 0})) as batches:
        await appender.append(entries(count, in_a_row), b"")
        while not parts or parts[-1].stop < count:
            parts.append(await anext(batches))
    return [len(part.entries) for part in parts]


@pytest.mark.parametrize(
    ("count", "gives_way", "turn_comes", "sizes", "waits"),
    [
        (600, True, True, [250, 250, 100], 4),
        (600, True, False, [250, 250, 100], 1),
        (600, False, True, [600], 0),
        (50, True, True, [50], 0),
        (2000, True, True, [2000], 0),
    ],
)
async def test_a_follower_of_games_gives_way_while_it_keeps_up(
    log, monkeypatch, count, gives_way, turn_comes, sizes, waits
):
    give_way = AsyncMock(return_value=turn_comes)
    monkeypatch.setattr(splitting, "give_way_unless_busy", give_way)
    monkeypatch.setattr(splitting, "SLICE_MS", 0)
    assert await sizes_of_parts(log, count, gives_way=gives_way) == sizes
    assert give_way.await_count == waits


@pytest.mark.parametrize(("in_a_row", "sizes"), [(12, [250] * 6), (250, [1500])])
async def test_long_runs_of_one_games_records_come_in_larger_parts(log, in_a_row, sizes):
    assert await sizes_of_parts(log, 1500, in_a_row) == sizes


async def test_a_part_ends_where_a_long_run_does(log):
    assert await sizes_of_parts(log, 1500, 250, part_entries=32) == [500, 500, 500]


class Counter:
    def __init__(self, lease):
        self.lease, self.count = lease, 0

    def react(self, batch):
        self.count += len(batch.entries)

    def work(self):
        return False


async def test_a_handler_with_paced_input_can_catch_up_at_once(log):
    async def set_up(lease, _):
        lease.pace_input()
        lease._pacer._caught_up_at -= AN_HOUR_S
        return Counter(lease)

    log.read_gap_s = AN_HOUR_S
    writer = Writer(log, WriterConfig(writes=AUDITS, reads_own_share_of=[GAMES], remembers=[], set_up=set_up))
    async with owning(log) as appender, in_background(writer.own(0)):
        await appender.append(entries(1), b"")
        handler = await writer.handler_at(0)
        await handler.lease.until(lambda: handler.count)
        await appender.append(entries(1), b"")
        await passes()
        assert handler.count == 1
        await handler.lease.caught_up(HERE)
        assert handler.count == 2
