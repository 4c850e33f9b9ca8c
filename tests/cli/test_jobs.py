"""`rentier tournament run --jobs`."""

import os
import signal
import time
from pathlib import Path

import pytest

from tests.support.command import answer, rentier, start, write_sheet

pytestmark = pytest.mark.long  # these start processes

# It leaves a file with the id of each process that plays it.
WITNESS = """
import os, pathlib
from rentier.bots import Buyer

class Witness(Buyer):
    def __init__(self):
        super().__init__()
        pathlib.Path(f"{os.getpid()}.pid").touch()
"""


@pytest.fixture
def call():
    Path("witness.py").write_text(WITNESS)
    sheet = write_sheet(Path("sheet.csv"), 32, ["witness", "buyer"])
    return ["tournament", "run", sheet, "--bot", "witness=witness.py:Witness", "--seed", 1]


def players():
    return {int(file.stem) for file in Path().glob("*.pid")}


def is_running(pid):
    status = Path(f"/proc/{pid}/stat")
    try:
        return status.read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def test_several_jobs_share_the_games_and_change_no_result(call):
    call += ["--rounds", 2, "--option", "max_rounds=10"]
    shared = answer(*call, "--jobs", 2)
    assert len(players()) == 2
    assert not any(map(is_running, players()))
    assert answer("audit", "--all")["ok"]
    assert answer(*call, "--data", "alone") == shared


@pytest.mark.parametrize("victim", ["host", "hand"])
def test_when_one_job_is_killed_the_other_ends_and_the_same_call_resumes(call, victim):
    call += ["--rounds", 5, "--option", "max_rounds=20"]
    with start(*call, "--jobs", 2) as host:
        while len(players()) < 2:
            assert host.poll() is None
            time.sleep(0.01)
        [hand] = players() - {host.pid}
        os.kill(host.pid if victim == "host" else hand, signal.SIGKILL)
        last_words = host.communicate()[1].splitlines()[-1]  # the hand holds this pipe too, for as long as it lives
    assert victim == "host" or last_words.startswith("One of the jobs has ended")
    assert answer(*call, "--jobs", 3) == answer(*call, "--data", "alone")


def test_a_job_whose_bot_is_stuck_ends_with_its_host(call):
    stuck = "        import sys, time\n        time.sleep(3600 * sys.argv[0].endswith('hands.py'))\n"
    Path("witness.py").write_text(WITNESS + stuck)
    with start(*call, "--jobs", 2) as host:
        while not players() - {host.pid}:
            assert host.poll() is None
            time.sleep(0.01)
        [hand] = players() - {host.pid}
        host.kill()
        while is_running(hand):
            time.sleep(0.01)


@pytest.mark.parametrize("more", [["--clock", "bots"], ["--program", "spare=true"]])
def test_jobs_are_only_for_hosted_bots(call, more):
    Path("sheet.csv").write_text(f"name,bot\nann,buyer\nbob,{'spare' if '--program' in more else 'buyer'}\n")
    assert "--jobs is for hosted bots" in rentier(*call, "--jobs", 2, *more).refusal()
    assert not Path("rentier-data").exists()
