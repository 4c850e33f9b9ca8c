import asyncio
import random
import re
import sqlite3
from contextlib import closing

import pytest

from rentier.errors import DamagedLogError
from rentier.platform.log import DELIVERIES, Partition, sqlite_latest
from rentier.platform.log.sqlite import SqliteLog
from tests.support.hosting import until
from tests.support.log_contract import PEOPLE, latest, owning, pairs, stored


def addresses_in(folder):
    found = b"".join(file.read_bytes() for file in folder.glob("log.sqlite*"))
    return set(re.findall(rb"<\d+@example\.org>", found))


async def test_a_replaced_value_leaves_the_files_however_its_row_has_been_moved_about(log, tmp_path):
    luck = random.Random(0)  # secure_delete alone leaves an address behind with this one
    async with owning(log, PEOPLE) as appender:
        for batch in range(15):
            entries = [
                (f"k{luck.randrange(600)}", b"<%d@example.org>%s" % (n, b"x" * luck.randrange(200)))
                for n in range(batch * 200, batch * 200 + 200)
            ]
            await appender.append(entries, b"")
        await appender.append([(f"k{n}", b"") for n in luck.sample(range(600), 200)], b"")
    kept = {value.rstrip(b"x") for value in latest(await stored(log, PEOPLE)).values()}
    assert kept
    assert addresses_in(tmp_path) == kept


@pytest.mark.parametrize("partition", [PEOPLE, Partition(DELIVERIES, 0)])
async def test_a_reader_in_another_process_only_delays_an_erasure(log, tmp_path, monkeypatch, partition):
    monkeypatch.setattr("rentier.platform.log.sqlite._ERASE_AGAIN_S", 0.01)
    async with owning(log, partition) as appender:
        await appender.append([("k", b"<1@example.org>")], b"")
        with closing(sqlite3.connect(tmp_path / "log.sqlite", isolation_level=None)) as other:
            other.execute("BEGIN")
            other.execute("SELECT * FROM partitions").fetchall()
            await appender.append([("k", b"")], b"")
            assert addresses_in(tmp_path)

    async def is_gone():
        return not await asyncio.to_thread(addresses_in, tmp_path)

    await until(is_gone)


async def test_old_deletions_are_dropped_and_old_values_are_not(log, monkeypatch):
    monkeypatch.setattr(sqlite_latest, "DELETION_OFFSETS", 2)
    async with owning(log, PEOPLE) as appender:
        for entry in (("kept", b"v"), ("old", b""), ("k", b"1"), ("recent", b""), ("k", b"2")):
            await appender.append([entry], b"")
    assert pairs(await stored(log, PEOPLE)) == [("kept", b"v"), ("recent", b""), ("k", b"2")]
    assert await stored(log, PEOPLE, 1, 3) == []


@pytest.mark.parametrize("harm", ["value = x'00'", "value = NULL", "key = 'other'", "value = 7"])
async def test_an_altered_row_is_reported(log, harm):
    async with owning(log, PEOPLE) as appender:
        await appender.append([("k", b"v")], b"")
    log._db.execute(f"UPDATE latest SET {harm}")
    with pytest.raises(DamagedLogError, match="accounts/1 is altered"):
        await stored(log, PEOPLE)


def test_a_log_that_has_lost_its_compacted_topics_is_refused(log, tmp_path):
    log._db.execute("DELETE FROM partitions WHERE topic IN ('accounts', 'deliveries')")
    with pytest.raises(DamagedLogError, match="list of partitions"):
        SqliteLog(tmp_path / "log.sqlite")
