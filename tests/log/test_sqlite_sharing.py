"""Several processes on one SQLite file."""

import fcntl
import os
import signal
import subprocess
import sys
import time
from contextlib import closing, contextmanager

import pytest

from rentier.errors import StorageError
from rentier.platform.log import GAMES, Partition, sqlite_file
from rentier.platform.log.sqlite import SqliteLog
from rentier.platform.runtime.database import SqliteDatabase

# The bytes of the -shm file that SQLite locks, from sqlite.org/walformat.html.
WRITING, CHECKPOINTING = 120, 121
APPENDS = """
import asyncio, os, pathlib, sys
from rentier.platform.log import GAMES, Partition
from rentier.platform.log.sqlite import SqliteLog

async def main():
    appender = await SqliteLog(pathlib.Path(sys.argv[1])).claim(Partition(GAMES, 0))
    print(flush=True)
    for _ in range(200):
        await appender.append([("k", os.urandom(1 << 20))], b"")

asyncio.run(main())
"""
PROJECTS = """
import asyncio, pathlib, sys
from rentier.platform.runtime.database import SqliteDatabase

async def main():
    database = SqliteDatabase(pathlib.Path(sys.argv[1]))
    await database.write("a", lambda db: db.exec_driver_sql("CREATE TABLE a (value)"))
    print(flush=True)
    for _ in range(200):
        await database.write("a", lambda db: db.exec_driver_sql("INSERT INTO a VALUES (randomblob(1 << 20))"))

asyncio.run(main())
"""


def is_locked(shared_memory, byte):
    try:
        fcntl.lockf(shared_memory, fcntl.LOCK_SH | fcntl.LOCK_NB, 1, byte)
    except OSError:
        return True
    fcntl.lockf(shared_memory, fcntl.LOCK_UN, 1, byte)
    return False


@contextmanager
def frozen_in_a_checkpoint(code, path):
    """Another process, which holds SQLite's lock for checkpoints and not the one for writing."""
    with subprocess.Popen([sys.executable, "-c", code, path], stdout=subprocess.PIPE) as other:
        try:
            other.stdout.readline()
            with path.with_name(f"{path.name}-shm").open("rb") as shared_memory:
                while True:
                    other.send_signal(signal.SIGSTOP)
                    assert os.WIFSTOPPED(os.waitpid(other.pid, os.WUNTRACED)[1])
                    if is_locked(shared_memory, CHECKPOINTING) and not is_locked(shared_memory, WRITING):
                        break
                    other.send_signal(signal.SIGCONT)
                    time.sleep(0.001)
            yield
        finally:
            other.kill()


@pytest.mark.long
async def test_the_log_takes_no_commit_during_a_checkpoint_of_another_process(tmp_path, monkeypatch):
    """That overlap is what SQLite's WAL-reset bug needs."""
    monkeypatch.setattr(sqlite_file, "LOCK_WAIT_S", 0.1)
    with closing(SqliteLog(path := tmp_path / "log")) as log:
        appender = await log.claim(Partition(GAMES, 1))
        with frozen_in_a_checkpoint(APPENDS, path), pytest.raises(StorageError, match=r"keeps .*log locked"):
            await appender.append([("k", b"v")], b"")
        assert await appender.append([("k", b"v")], b"") == 1


@pytest.mark.long
async def test_projections_take_no_commit_during_a_checkpoint_of_another_process(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite_file, "LOCK_WAIT_S", 0.1)
    with closing(SqliteDatabase(path := tmp_path / "tables")) as database:
        with frozen_in_a_checkpoint(PROJECTS, path):
            with pytest.raises(StorageError, match=r"keeps .*tables locked"):
                await database.write("b", lambda db: db.exec_driver_sql("CREATE TABLE b (value)"))
            assert await database.read(lambda db: db.exec_driver_sql("SELECT count(*) FROM a").scalar())
        await database.write("b", lambda db: db.exec_driver_sql("CREATE TABLE b (value)"))


async def test_erasing_starts_no_checkpoint_while_another_process_may_commit(tmp_path):
    with closing(SqliteLog(path := tmp_path / "log")) as log, closing(sqlite_file.WriteLock(path)) as others:
        await log.claim(Partition(GAMES, 0))
        with others.held():
            log._erase_replaced()
        assert (tmp_path / "log-wal").stat().st_size
        log._erase_replaced()
        assert not (tmp_path / "log-wal").stat().st_size


async def test_both_files_ask_for_a_sync_that_reaches_the_disk_on_macos(tmp_path):
    with closing(SqliteLog(tmp_path / "log")) as log, closing(SqliteDatabase(tmp_path / "tables")) as database:
        assert log._db.execute("PRAGMA fullfsync").fetchone() == (1,)
        assert await database.read(lambda db: db.exec_driver_sql("PRAGMA fullfsync").scalar()) == 1
