"""The projections' WAL is checkpointed away from the event loop, and stays short."""

import asyncio
import threading
from contextlib import closing

from rentier.platform.runtime.database import SqliteDatabase


async def test_the_wal_stays_short_and_only_a_thread_moves_it_into_the_file(tmp_path, monkeypatch):
    path, checkpoint, threads = tmp_path / "tables.sqlite", SqliteDatabase._checkpoint, []
    monkeypatch.setattr(
        SqliteDatabase, "_checkpoint", lambda self: (threads.append(threading.current_thread()), checkpoint(self))
    )
    with closing(SqliteDatabase(path)) as database:
        await database.write_schema("a", lambda db: db.exec_driver_sql("CREATE TABLE a (x)").close())
        for _ in range(20):
            size, checkpoints = path.stat().st_size, len(threads)
            await database.write("a", lambda db: db.exec_driver_sql("INSERT INTO a VALUES (zeroblob(1e6))").close())
            assert path.stat().st_size == size or len(threads) > checkpoints
            assert (tmp_path / "tables.sqlite-wal").stat().st_size < 6e6
        assert await database.read(lambda db: db.exec_driver_sql("SELECT count(*) FROM a").scalar()) == 20
    assert 0 < len(threads) < 6
    assert threading.current_thread() not in threads


async def test_writers_that_meet_a_long_wal_share_one_checkpoint_and_then_take_turns(tmp_path, monkeypatch):
    checkpoint, checkpoints, passes, written_in = SqliteDatabase._checkpoint, [], [], []
    monkeypatch.setattr(SqliteDatabase, "_checkpoint", lambda self: checkpoints.append(checkpoint(self)))

    def insert(db, size=1):
        written_in.append(len(passes))
        db.exec_driver_sql(f"INSERT INTO a VALUES (zeroblob({size}))").close()

    with closing(SqliteDatabase(tmp_path / "tables.sqlite")) as database:
        await database.write_schema("a", lambda db: db.exec_driver_sql("CREATE TABLE a (x)").close())
        await database.write("a", lambda db: insert(db, 5_000_000))
        writes = asyncio.gather(*(database.write("a", insert) for _ in range(8)))
        while not writes.done():
            passes.append(await asyncio.sleep(0))
        await writes
    assert len(checkpoints) == 1
    assert len(set(written_in)) == 9
