"""One program under its keeper, with no server."""

import json
import os
import shutil
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from rentier.cli.programs.keeper.transcript import HEAD_BYTES, TAIL_BYTES
from rentier.cli.programs.process import Process, log_of
from rentier.v1.game_pb2 import Seat
from tests.programs.traces import python, running
from tests.support.hosting import until

LOG = Path("game.log")
WAIT = "\nprint('ready'); import time; time.sleep(120)"


@asynccontextmanager
async def started(command, megabytes=64):
    process = Process(command, megabytes << 20, LOG)
    await process.start("127.0.0.1:1", "the-token")
    try:
        yield process
    finally:
        await process.end()


def logged():
    return LOG.read_text()


async def says(words):
    async def has_said():
        return words in logged()

    await until(has_said, 30)


async def test_it_gets_an_empty_folder_its_address_and_its_token_and_no_secret(monkeypatch):
    for key in ("RENTIER_KAFKA_PASSWORD", "RENTIER_SECRET_FILE", "RENTIER_TOKEN", "AWS_SECRET_ACCESS_KEY"):
        monkeypatch.setenv(key, "hush")
    keepers = "open(f'/proc/{os.getppid()}/environ').read()"
    code = f"import json, os; print(json.dumps([dict(os.environ), os.getcwd(), os.listdir(), os.nice(0), {keepers}]))"
    async with started(python(code)) as process:
        assert await process.trouble() == ""
    environment, folder, files, niceness, _ = json.loads(logged().splitlines()[1])
    ours = {key: value for key, value in environment.items() if key.startswith("RENTIER")}
    assert ours == {"RENTIER_SERVER": "127.0.0.1:1", "RENTIER_TOKEN": "the-token"}
    assert "hush" not in logged()
    assert (files, environment["HOME"], niceness) == ([], folder, min(os.nice(0) + 10, 19))
    assert not os.access(folder, os.F_OK)
    assert logged().endswith("The program exited with status 0.\n")


async def test_one_that_crashes_is_started_again_a_few_times_and_its_errors_are_kept():
    async with started(python("raise ValueError('no idea')")) as process:
        assert await process.trouble() == "exited with status 1"
        await says("not started again")
    assert logged().count("ValueError: no idea") == 4


async def test_children_count_towards_the_memory_limit():
    code = "import os; os.fork(); os.fork(); heap = os.urandom(1) * (20 << 20)" + WAIT
    async with started(python(code)) as process:
        assert await process.trouble() == "was killed for using over 64 MB of memory"


async def test_neither_reserved_space_nor_what_a_fork_shares_counts():
    code = "import mmap, os, time; space = mmap.mmap(-1, 64 << 30, mmap.MAP_PRIVATE, 0); heap = b'x' * (30 << 20)\n"
    async with started(python(code + "os.fork(); os.fork(); time.sleep(0.4)")) as process:
        assert await process.trouble() == ""


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
async def test_node_runs_under_a_limit_far_below_what_it_reserves():
    async with started([shutil.which("node"), "-e", "setTimeout(() => {}, 300)"]) as process:
        assert await process.trouble() == ""


async def test_too_many_processes_are_killed(tmp_path):
    async with started(["/bin/sh", "-c", "for n in $(seq 140); do sleep 120 & done; wait"], 1024) as process:
        assert await process.trouble() == "was killed for having over 128 processes"


async def test_of_a_flood_the_beginning_and_the_end_are_kept():
    async with started(python("print('first'); print('x' * 700_000); print('last')")) as process:
        assert await process.trouble() == ""
    assert len(logged()) < HEAD_BYTES + TAIL_BYTES + 500
    assert all(words in logged() for words in ("\nfirst\n", "bytes are left out", "\nlast\n"))


async def test_a_child_that_leaves_its_group_and_ignores_signals_is_ended_too(tmp_path):
    code = "import os, signal, time; signal.signal(signal.SIGTERM, signal.SIG_IGN)\n"
    code += "if os.fork(): time.sleep(120)\nos.setsid()\nif os.fork(): os._exit(0)"
    async with started(python(code + WAIT, tmp_path)):
        await says("ready")
        assert len(running(tmp_path)) >= 2
    assert running(tmp_path) == []
    assert "was ended by the host" in logged()


async def test_a_command_that_has_vanished_is_a_failure_of_its_own():
    async with started(["/no/such/bot"]) as process:
        assert "could not be started" in await process.trouble()


@pytest.mark.parametrize("name", ["../../etc/passwd", "..", "a\0b\n", "-rf", "𠮷" * 100])
def test_no_name_leads_a_log_out_of_its_folder(name, tmp_path):
    log = log_of(tmp_path, Seat(name=name, player_id="p1"), "t-1-1")
    log.parent.mkdir()
    assert log.resolve().parent.parent == tmp_path
    assert log.parent.name[0].isalnum()
