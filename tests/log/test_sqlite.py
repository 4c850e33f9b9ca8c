import sqlite3
from contextlib import ExitStack, closing
from hashlib import sha256

import pytest

from rentier.errors import DamagedLogError, InputError, StorageError
from rentier.platform.log import LADDER_TOPICS, Cut, Partition, partitions_of
from rentier.platform.log.sqlite import SqliteLog
from tests.support.log_contract import HERE, Contract, owning, pairs, stored


@pytest.fixture
def twin(log, tmp_path):
    with closing(SqliteLog(tmp_path / "log.sqlite")) as twin:
        yield twin


class TestContract(Contract):
    pass


def execute(tmp_path, statement):
    with closing(sqlite3.connect(tmp_path / "log.sqlite", isolation_level=None)) as db:
        db.execute(statement)


@pytest.mark.parametrize(
    "harm",
    [
        "UPDATE batches SET data = zeroblob(length(data)) WHERE id = (SELECT min(id) + 1 FROM batches)",
        "UPDATE batches SET data = (SELECT data FROM batches ORDER BY id), crc = (SELECT crc FROM batches ORDER BY id)",
        "DELETE FROM batches WHERE id = (SELECT min(id) FROM batches)",
        "DELETE FROM batches WHERE id = (SELECT min(id) + 1 FROM batches)",
        "DELETE FROM batches WHERE id = (SELECT max(id) FROM batches)",
        "DROP TABLE batches",
    ],
)
async def test_damage_is_reported_and_never_read_past(log, tmp_path, harm):
    async with owning(log) as appender:
        for value in (b"a", b"b", b"c"):
            await appender.append([("k", value)], b"")
    execute(tmp_path, harm)
    with pytest.raises(DamagedLogError, match=r"log\.sqlite is damaged"):
        await stored(log)


async def test_a_damaged_checkpoint_is_thrown_away_but_a_damaged_bookmark_is_not(log, tmp_path):
    async with owning(log) as appender:
        await appender.append([("k", b"v")], b"bookmark")
        await appender.save_checkpoint(b"checkpoint")
        execute(tmp_path, "UPDATE checkpoints SET data = x'0102030405'")
        execute(tmp_path, "UPDATE partitions SET bookmark = x'0102030405'")
        assert await appender.checkpoint() == b""
        with pytest.raises(DamagedLogError, match="bookmark"):
            await appender.bookmark()


async def test_an_append_that_fills_the_disk_stores_none_of_its_entries(log):
    async with owning(log) as appender:
        await appender.append([("k", b"kept")], b"kept")
        log._db.execute("PRAGMA max_page_count = 16")
        with pytest.raises(StorageError, match="is full; nothing stored is lost"):
            await appender.append([("k", sha256(str(n).encode()).digest()) for n in range(5000)], b"lost")
        assert (pairs(await stored(log, HERE)), await appender.bookmark()) == ([("k", b"kept")], b"kept")


@pytest.mark.parametrize("read_only", [False, True])
@pytest.mark.parametrize(("layout", "cause"), [(4, "newer rentier"), (1, "layout 1, which is older than any release")])
def test_another_layout_is_refused_and_left_as_it_is(tmp_path, layout, cause, read_only):
    path = tmp_path / "log.sqlite"
    SqliteLog(path).close()
    execute(tmp_path, f"PRAGMA user_version = {layout}")
    before = path.read_bytes()
    with pytest.raises(InputError, match=cause):
        SqliteLog(path, read_only=read_only)
    assert path.read_bytes() == before


@pytest.fixture
async def before_ladders(tmp_path):
    """The file of a log with one entry, as release 0.1.0 lays it out."""
    with closing(SqliteLog(path := tmp_path / "log.sqlite")) as log:
        async with owning(log) as appender:
            await appender.append([("k", b"old")], b"")
    execute(tmp_path, f"DELETE FROM partitions WHERE topic IN {LADDER_TOPICS}")
    execute(tmp_path, "PRAGMA user_version = 2")
    return path


@pytest.mark.parametrize("read_only", [False, True])
async def test_reading_a_log_from_before_ladders_finds_none_and_leaves_it_as_it_is(before_ladders, read_only):
    before = before_ladders.read_bytes()
    with closing(SqliteLog(before_ladders, read_only=read_only)) as log:
        assert pairs(await stored(log)) == [("k", b"old")]
        assert list((await log.ends(partitions_of(log, *LADDER_TOPICS))).values()) == [0] * 8
        assert (await log.cut())[Partition("ladders", 3)] == Cut(0, b"")
    assert before_ladders.read_bytes() == before


async def test_a_log_from_before_ladders_gains_their_topics_for_every_process_that_has_it_open(before_ladders):
    with ExitStack() as stack:
        first, second, reader = (stack.enter_context(closing(SqliteLog(before_ladders))) for _ in range(3))
        for log, topic in zip((first, second), LADDER_TOPICS, strict=True):
            async with owning(log, Partition(topic, 2)) as appender:
                await appender.append([(topic, b"new")], b"")
        assert (await reader.cut())[Partition("ladders", 2)].stop == 1
        for log in (reader, stack.enter_context(closing(SqliteLog(before_ladders)))):
            found = [pairs(await stored(log, each)) for each in (HERE, *partitions_of(log, *LADDER_TOPICS))]
            assert list(filter(None, found)) == [[("k", b"old")], [("ladders", b"new")], [("submissions", b"new")]]


async def test_a_log_that_has_gained_the_ladders_topics_and_lost_them_is_refused(before_ladders, tmp_path):
    with closing(SqliteLog(before_ladders)) as log:
        await log.claim(HERE)
    execute(tmp_path, f"DELETE FROM partitions WHERE topic IN {LADDER_TOPICS}")
    with pytest.raises(DamagedLogError, match="list of partitions"):
        SqliteLog(before_ladders)
