"""One program under its watchdog, with no server: trusted, and in a sandbox."""

import base64
import json
import os
import shutil
import sys
from contextlib import asynccontextmanager, closing
from pathlib import Path

import pytest

from rentier.runner.process import ProgramProcess, log_of
from rentier.runner.receipts import drop_foreign_receipts
from rentier.runner.watchdog.receipt_pipe import MOST_BYTES, ReceiptPipe
from rentier.runner.watchdog.transcript import HEAD_BYTES, TAIL_BYTES
from rentier.v1.game_pb2 import Seat
from rentier.v1.receipt_pb2 import Receipt
from tests.programs.traces import python, running, usual_view
from tests.support.hosting import until

pytestmark = pytest.mark.long  # these start processes

LOG = Path("game.log")
WAIT = "\nimport time; print('ready'); time.sleep(120)"


@pytest.fixture(params=["trusted", pytest.param("sandboxed", marks=pytest.mark.long)])
def started(request):
    @asynccontextmanager
    async def start(command, megabytes=64):
        process = ProgramProcess(command, usual_view() if request.param == "sandboxed" else None, megabytes << 20, LOG)
        await process.start("127.0.0.1:1", "the-token")
        try:
            yield process
        finally:
            await process.end()

    return start


def logged():
    return LOG.read_text()


async def says(words):
    async def has_said():
        return words in logged()

    await until(has_said, 30)


async def test_it_gets_an_empty_folder_its_address_and_its_token_and_no_secret(started, monkeypatch):
    for key in ("RENTIER_KAFKA_PASSWORD", "RENTIER_SECRET_FILE", "RENTIER_TOKEN", "AWS_SECRET_ACCESS_KEY"):
        monkeypatch.setenv(key, "hush")
    watchdogs = "open(f'/proc/{os.getppid()}/environ').read()"
    code = f"import json, os; print(json.dumps([dict(os.environ), os.getcwd(), os.listdir(), os.nice(0), {watchdogs}]))"
    async with started(python(code)) as process:
        assert await process.trouble() == ""
    environment, folder, files, niceness, _ = json.loads(logged().splitlines()[1])
    ours = {key: value for key, value in environment.items() if key.startswith("RENTIER")}
    assert not os.access(ours.pop("RENTIER_RECEIPTS"), os.F_OK)
    assert ours == {"RENTIER_SERVER": "127.0.0.1:1", "RENTIER_TOKEN": "the-token"}
    assert "hush" not in logged()
    assert (files, environment["HOME"], niceness) == ([], folder, min(os.nice(0) + 10, 19))
    assert not os.access(folder, os.F_OK)
    assert logged().endswith("The program exited with status 0.\n")


async def test_one_that_crashes_is_started_again_a_few_times_and_its_errors_are_kept(started):
    async with started(python("raise ValueError('no idea')")) as process:
        assert await process.trouble() == "exited with status 1"
        await says("not started again")
    assert logged().count("ValueError: no idea") == 4


async def test_children_count_towards_the_memory_limit(started):
    code = "import os; os.fork(); os.fork(); heap = os.urandom(1) * (20 << 20)" + WAIT
    async with started(python(code)) as process:
        assert await process.trouble() == "was killed for using over 64 MB of memory"


async def test_neither_reserved_space_nor_what_a_fork_shares_counts(started):
    code = "import mmap, os, time; space = mmap.mmap(-1, 64 << 30, mmap.MAP_PRIVATE, 0); heap = b'x' * (30 << 20)\n"
    async with started(python(code + "os.fork(); os.fork(); time.sleep(0.4)")) as process:
        assert await process.trouble() == ""


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
async def test_node_runs_under_a_limit_far_below_what_it_reserves(started):
    async with started([shutil.which("node"), "-e", "setTimeout(() => {}, 300)"]) as process:
        assert await process.trouble() == ""


async def test_too_many_processes_are_killed(started, tmp_path):
    async with started(["/bin/sh", "-c", "for n in $(seq 140); do sleep 120 & done; wait"], 1024) as process:
        assert await process.trouble() == "was killed for having over 128 processes"


async def test_of_a_flood_the_beginning_and_the_end_are_kept(started):
    async with started(python("print('first'); print('x' * 700_000); print('last')")) as process:
        assert await process.trouble() == ""
    assert len(logged()) < HEAD_BYTES + TAIL_BYTES + 500
    assert all(words in logged() for words in ("\nfirst\n", "bytes are left out", "\nlast\n"))


async def test_a_child_that_leaves_its_group_and_ignores_signals_is_ended_too(started, tmp_path):
    code = "import os, signal, time; signal.signal(signal.SIGTERM, signal.SIG_IGN)\n"
    code += "if os.fork(): time.sleep(120)\nos.setsid()\nif os.fork(): os._exit(0)"
    async with started(python(code + WAIT, tmp_path)):
        await says("ready")
        assert len(running(tmp_path)) >= 2
    assert running(tmp_path) == []
    assert "was ended by the host" in logged()


async def test_a_command_that_has_vanished_is_a_failure_of_its_own(started):
    async with started(["/no/such/bot"]) as process:
        assert await process.trouble()
    assert "No such file" in logged()


@pytest.mark.parametrize(
    "command",
    [
        [sys.executable, "-S", "-c", "print('ready', end=''); import time; time.sleep(120)"],
        # It ignores PYTHONUNBUFFERED, and so buffers as C does.
        [sys.executable, "-S", "-E", "-c", WAIT],
    ],
)
async def test_what_it_printed_before_it_hung_is_in_its_log(started, command):
    async with started(command):
        await says("\nready")


async def test_it_is_asked_to_end_before_it_is_killed(started):
    code = "import signal, sys; signal.signal(signal.SIGTERM, lambda *_: (time.sleep(0.1), sys.exit('bye')))"
    async with started(python(code + WAIT)):
        await says("ready")
    assert "bye\n" in logged()


async def test_a_death_by_a_signal_is_told_as_one(started):
    async with started(python("import os; os.abort()")) as process:
        assert await process.trouble() == "was killed by signal 6 (Aborted)"


async def test_only_receipts_with_the_hosts_key_are_kept(started):
    ours, forged = (base64.b64encode(Receipt(host_key=key * 32).SerializeToString()) for key in (b"h", b"f"))
    written = b"\n".join([forged, ours, b"\xff junk"])
    code = f"import os; open(os.environ['RENTIER_RECEIPTS'] + '/game.receipts', 'ab').write({written!r})"
    async with started(python(code)) as process:
        assert await process.trouble() == ""
    drop_foreign_receipts(process.receipts, b"h" * 32)
    assert (process.receipts.name, process.receipts.read_bytes()) == ("game.receipts", ours)


def test_receipts_cannot_fill_the_disk():
    file = Path("game.receipts")
    file.write_bytes(bytes(MOST_BYTES - 10))
    with closing(ReceiptPipe(file)) as pipe:
        (pipe.folder / file.name).write_bytes(bytes(100))
    assert file.stat().st_size == MOST_BYTES


@pytest.mark.parametrize("name", ["../../etc/passwd", "..", "a\0b\n", "-rf", "𠮷" * 100])
def test_no_name_leads_a_log_out_of_its_folder(name, tmp_path):
    log = log_of(tmp_path, Seat(name=name, player_id="p1"), "t-1-1")
    log.parent.mkdir()
    assert log.resolve().parent.parent == tmp_path
    assert log.parent.name[0].isalnum()


async def test_an_orphan_that_is_started_late_counts_towards_the_memory_limit(started):
    code = "import os, time; time.sleep(0.5)\nif os.fork(): os.wait(); time.sleep(120)\n"
    code += "os.setsid()\nif os.fork(): os._exit(0)\nheap = os.urandom(1) * (80 << 20)"
    async with started(python(code + WAIT)) as process:
        assert await process.trouble() == "was killed for using over 64 MB of memory"
