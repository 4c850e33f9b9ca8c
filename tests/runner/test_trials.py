"""Good and bad programs on a real server, in real sandboxes. Every file and port that one tries is the test's own."""

import os
import socket
import subprocess
import sys
from contextlib import closing

import pytest

from rentier.v1 import ladder_log_pb2 as log
from rentier.v1.ladder_pb2 import VERSION_STATE_FAILED
from tests.client.hosts import HostProcess
from tests.runner.ladders import Ladder, bot, until

pytestmark = pytest.mark.long

SLEEP = "\ntime.sleep(60)"


def script(line, build=None):
    return {"rentier.toml": f"command = '{line}'\n" + (f"build = '{build}'" if build else "")}


# By name: the code, what its reason says, and what its output has.
FAILING = {
    "loops": (bot("while True: pass"), "over 2 s of processor time, at record", ""),
    "crashes": (bot("print('my last words'); os.abort()"), "signal 6 (Aborted), at record", "my last words"),
    "leaves": (script("true"), "exited with status 0", ""),
    "raises": (bot("return 1 / 0"), "ZeroDivisionError at line 6", "division by zero"),
    "forks": (script("for n in $(seq 140); do sleep 60 & done; wait"), "over 128 processes", ""),
    "eats memory": (bot("heap = b'x' * (200 << 20)" + SLEEP), "over 150 MB of memory, at record", ""),
    "fills the disk": (script("head -c 100M /dev/zero > /tmp/big"), "exited with status 1", "No space left"),
    "writes to its code": (script("echo > notes"), "exited with status 2", "Read-only file system"),
    "makes files": (script("cd /tmp; seq 11000 | xargs touch; sleep 60"), "over 10,000 files", ""),
    "kills its sandbox": (script("kill -9 0"), "signal 9", ""),
    "imitates a broken sandbox": (script("echo bwrap: failed; exit 1"), "exited with status 1", ""),
    "has no such command": (script("./bot"), "exited with status 127", "./bot: not found"),
    "has a typo": ("x = 1\nhush(", "does not load: SyntaxError at line 2", "was never closed"),
    "has no bot": ("print('hello')", "has no class that extends rentier.bots.Bot", "hello"),
    "does not build": (script("./bot", "echo no such type; exit 3"), "build step exited with status 3", "no such type"),
    "builds for ever": (script("./bot", "while :; do :; done"), "over 1 s of processor time", ""),
    "builds a link": (script("./bot", "ln -s /etc/passwd bot"), "could not be built", "bot is a link"),
    "builds a huge file": (script("./bot", "truncate -s 900M bot"), "could not be built", "over 128 MB"),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("runner")


@pytest.fixture(scope="module")
def host(folder):
    (folder / "tmp").mkdir()
    env = {"RENTIER_RUNNER_CORES": "4", "TMPDIR": str(folder / "tmp")}
    with (folder / "log").open("w") as log_file, closing(HostProcess(folder / "data", log=log_file, env=env)) as host:
        yield host


def test_each_bad_program_fails_its_own_trial_and_its_author_is_told_why(host, folder):
    ladder = Ladder(host, folder, cores=4, limits={"cpu_s": 2, "memory_mb": 150, "build_s": 1})
    good = ladder.submit("loops", bot())
    assert all(line.startswith("[rentier") for line in ladder.accept(good).splitlines())
    versions = {name: ladder.submit(name, code) for name, (code, _, _) in FAILING.items()}
    for name, (_, reason, printed) in FAILING.items():
        version, output = ladder.verdict(versions[name])
        assert version.state == VERSION_STATE_FAILED, name
        assert reason in version.reason, (name, output)
        assert printed in output, name
        assert "hush" not in version.reason
    assert not any(ended.void_reason for ended in ladder.facts("match_ended"))
    assert [line.version for line in ladder.standings() if not line.house] == [good]


def test_one_that_hangs_or_floods_runs_out_of_time_but_one_on_a_busy_processor_does_not(host, folder):
    ladder = Ladder(host, folder, clock={"decision_ms": 200, "bank_ms": 2500, "no_show_ms": 60_000}, cores=3)
    pinned = f"os.sched_setaffinity(0, [{min(os.sched_getaffinity(0))}])"
    spin = "until = time.monotonic() + {}\nwhile time.monotonic() < until: pass"
    thinks = bot(
        f"if not started:\n  started.append({pinned})\n  " + spin.format(4).replace("\n", "\n  "), "started = []"
    )
    hangs, floods = ladder.submit("hangs", bot(SLEEP)), ladder.submit("floods", bot("while True: print('x' * 9999)"))
    with subprocess.Popen([sys.executable, "-c", f"import os, time; {pinned}\n{spin.format(120)}"]) as busy:
        try:
            ladder.accept(ladder.submit("thinks", thinks))
        finally:
            busy.kill()
    for number in (hangs, floods):
        version, output = ladder.verdict(number)
        assert "ran out of time, at record" in version.reason
        assert len(output) <= 16_000
    assert "left out" in output


SNOOPING = """
import glob
def can(attempt):
    try:
        return attempt() is not None
    except OSError:
        return False
print("read", [path for path in {paths!r} if can(lambda: os.stat(path))])
print("connected", can(lambda: socket.create_connection(("127.0.0.1", {port}), 1)))
print("hidden memory", can(lambda: os.memfd_create("x")))
print("settings", sorted(key for key in os.environ if key.startswith("RENTIER")))
"""


def test_a_program_and_its_build_see_their_own_code_and_nothing_of_the_hosts(host, folder):
    ladder = Ladder(host, folder)
    ladder.accept(ladder.submit("rival", {"bot.py": bot(), "opening.txt": "secret"}))
    [rivals] = folder.glob("tmp/rentier-runner-*/*/opening.txt")
    hosts = [rivals, rivals.parents[1], folder / "data/log.sqlite", folder / "data/keys", folder / "log"]
    assert all(path.exists() for path in hosts)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        snooping = SNOOPING.format(paths=["book", "built", *map(str, hosts)], port=listener.getsockname()[1])
        code = script("exec rentier bot mine.py:Mine", "python mine.py && cp book built")
        output = ladder.accept(ladder.submit("snoop", code | {"mine.py": bot(before=snooping), "book": ""}))
    lines = [line for line in output.splitlines() if line.startswith(("read", "connected", "hidden", "settings"))]
    shut = ["connected False", "hidden memory False"]
    assert lines == [
        *("read ['book']", *shut, "settings ['RENTIER_RECEIPTS']"),
        *("read ['book', 'built']", *shut, "settings ['RENTIER_RECEIPTS', 'RENTIER_SERVER', 'RENTIER_TOKEN']"),
    ]


CALLING = """
from rentier.client import Client, RentierError
for attempt in (
    lambda: Client(token={token!r}),
    lambda: Client(token="").register({code!r}, "a note"),
    lambda: Client().register({code!r}, "a note"),
    lambda: Client().create_game(["buyer"]),
):
    try:
        print("call", attempt())
    except RentierError as error:
        print("call", error)
"""


def test_a_program_that_carries_its_authors_token_or_the_code_can_use_neither(host, folder):
    ladder = Ladder(host, folder)
    code = bot(before=CALLING.format(token=host.token("ann"), code=ladder.code))
    calls = [line for line in ladder.accept(ladder.submit("ann", code)).splitlines() if line.startswith("call")]
    assert calls == [
        *["call A ladder's program can use only the token in its RENTIER_TOKEN."] * 2,
        *["call A ladder's program can only play and watch its game."] * 2,
    ]


def test_one_that_passes_its_trial_and_fails_later_harms_only_itself(host, folder):
    ladder = Ladder(host, folder, table_size=2, cores=1)
    crashing = """
        if any(player.name == "ann" for player in view.players) and view.me.at:
            print("not against ann", flush=True); os._exit(7)
    """
    ann, bob = ladder.submit("ann", bot()), ladder.submit("bob", bot(crashing))
    ladder.accept(ann)
    ladder.accept(bob)
    ladder.direct(deadline_ms=1)
    ladder.direct(paused=False)
    [met, *_] = until(lambda: [each for each in ladder.matches() if set(each.match.versions) == {ann, bob}])
    ladder.direct(cancel=True, why="Enough.")
    crashes = [each for each in met.result.failures if each.kind == log.FAILURE_KIND_CRASH]
    assert {each.version for each in met.result.failures} == {bob}
    assert [game.ranking for game in met.result.games] == [[ann, bob]] * 2
    assert log.FAILURE_KIND_TIMEOUT not in {each.kind for each in met.result.failures}
    assert [(each.game_id, each.detail) for each in crashes] == [
        (game.game_id, "exited with status 7") for game in met.result.games
    ]
    assert all(each.seq > 1 for each in crashes)
    assert all("not against ann" in text for text in ladder.output(met.match.number, bob).values())
    assert ladder.version(bob).version.failed_games >= 2
