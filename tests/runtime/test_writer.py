import asyncio

import pytest

from rentier.errors import NotOwnerError, StorageError
from rentier.platform.log import AUDITS, GAMES, FencedError, Partition
from rentier.platform.runtime import committer
from rentier.platform.runtime.writer import Writer, WriterConfig
from rentier.v1.chain_pb2 import Link
from tests.support.hosting import in_background
from tests.support.log_contract import HERE, owning, pairs, stored

INPUT = Partition(AUDITS, 0)
KEY = "d"  # it falls in partition 0
MOVE, SEAL = Link(seq=1).SerializeToString(), Link(seal=b"seal").SerializeToString()


class Echo:
    """Copies its input to its own partition."""

    def __init__(self, lease, live):
        self.lease, self.live = lease, live[lease.partition]

    def react(self, batch):
        for entry in batch.entries:
            self.lease.add(entry.key, entry.value)
            if entry.key == "poison":
                raise ZeroDivisionError

    def work(self):
        return False


def echo(log):
    async def set_up(lease, live):
        return Echo(lease, live)

    return Writer(log, WriterConfig(writes=GAMES, reads_own_share_of=[AUDITS], remembers=[GAMES], set_up=set_up))


async def feed(log, *keys):
    async with owning(log, INPUT) as appender:
        await appender.append([(key, MOVE) for key in keys], b"")


async def settle(writer):
    lease = (await writer.handler_for(KEY)).lease
    await lease.caught_up(INPUT)
    await lease.durable()


async def test_each_input_is_reacted_to_once_across_owners(log):
    for key in "abc":
        await feed(log, key)
        writer = echo(log)
        async with in_background(writer.own(0)):
            await settle(writer)
    assert [entry.key for entry in await stored(log)] == ["a", "b", "c"]


async def test_half_a_reaction_is_never_stored(log):
    await feed(log, "a", "poison")
    with pytest.raises(ExceptionGroup) as failure:
        await echo(log).own(0)
    assert failure.group_contains(ZeroDivisionError)
    assert await stored(log) == []


async def test_a_fenced_writer_stores_and_acknowledges_nothing(log):
    old, new = echo(log), echo(log)
    async with in_background(old.own(0)) as [serving]:
        stale = (await old.handler_for(KEY)).lease
        async with in_background(new.own(0)):
            await new.handler_for(KEY)
            stale.add(KEY, MOVE)
            with pytest.raises(NotOwnerError):
                await stale.durable()
            await asyncio.wait([serving])
            assert serving.exception().subgroup(FencedError)
    assert await stored(log) == []


async def test_an_owner_with_nothing_to_write_still_finds_out_that_another_has_written(log, monkeypatch):
    monkeypatch.setattr(committer, "QUIET_S", 0.01)
    writer = echo(log)
    async with in_background(writer.own(0)) as [serving]:
        await feed(log, "its own entry is no cause for alarm")
        await settle(writer)
        assert not (await asyncio.wait([serving], timeout=0.2))[0]
        async with owning(log) as interim:
            await interim.append([(KEY, MOVE)], b"")
        await asyncio.wait([serving], timeout=60)
        assert serving.exception().subgroup(FencedError)


async def test_an_owner_that_has_missed_a_record_never_confirms_its_ownership(log, monkeypatch):
    monkeypatch.setattr(committer, "QUIET_S", 3600)
    writer = echo(log)
    async with in_background(writer.own(0)):
        lease = (await writer.handler_for(KEY)).lease
        await lease.confirm_ownership()
        lease.add(KEY, MOVE)
        await lease.confirm_ownership()
        assert pairs(await stored(log)) == [(KEY, MOVE)]
        async with owning(log) as heir:
            await heir.append([(KEY, MOVE)], b"")
        await lease.durable()
        with pytest.raises(NotOwnerError):
            await lease.confirm_ownership()


async def test_nothing_is_acknowledged_before_it_is_stored(log, monkeypatch):
    async def fail(*_):
        await asyncio.sleep(0.01)
        raise StorageError("The disk is full.")

    async with owning(log) as appender:
        monkeypatch.setattr(type(appender), "append", fail)
    writer = echo(log)
    async with in_background(writer.own(0)):
        lease = (await writer.handler_for(KEY)).lease
        lease.add(KEY, MOVE)
        with pytest.raises(NotOwnerError):
            await lease.durable()


async def test_taking_over_reads_the_live_streams_and_not_the_history(log, monkeypatch):
    monkeypatch.setattr(committer, "CHECKPOINT_ENTRIES", 1000)
    writer = echo(log)
    async with in_background(writer.own(0)):
        lease = (await writer.handler_for(KEY)).lease
        for commit in range(200):
            if commit in (0, 100):
                lease.add("old", MOVE)
            for value in [MOVE] * 99 + [SEAL]:
                lease.add(f"short {commit}", value)
            await lease.durable()
        lease.add("new", MOVE)
        await lease.durable()

    read, sizes = log.read, []

    async def counting(*arguments):
        batch = await read(*arguments)
        sizes.append(len(batch.entries))
        return batch

    monkeypatch.setattr(log, "read", counting)
    successor = echo(log)
    async with in_background(successor.own(0)):
        live = (await successor.handler_for(KEY)).live
    assert {key: pairs(entries) for key, entries in live.items()} == {
        "old": [("old", MOVE)] * 2,
        "new": [("new", MOVE)],
    }
    assert sum(sizes) < await log.end(HERE) / 8
