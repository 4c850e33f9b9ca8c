"""Whole tournaments of real programs, hosted by the real command."""

import re
import shlex
import signal
import time
from pathlib import Path

import pytest

from tests.programs.traces import EXAMPLE, python, running
from tests.support.command import RENTIER, answer, rentier, start

pytestmark = pytest.mark.long

# It notes who it is, and then becomes the example.
NOTING = """#!/bin/sh
echo "pid $$ token $(printf %s "$RENTIER_TOKEN" | cksum)"
exec {}
"""


def call(programs, bots=(), *options):
    rows = [f"{name}," for name in programs] + [f"{bot} bot,{bot}" for bot in bots]
    Path("sheet.csv").write_text("\n".join(["name,bot", *rows, ""]))
    given = [f"--program={name}={command}" for name, command in programs.items()]
    return ["tournament", "run", "sheet.csv", "--rounds", 1, "--seed", 1, *given, *options]


def logs_of(name):
    return [path.read_text() for path in sorted(Path("rentier-data/programs").glob(f"*/{name}-p*/*.log"))]


def until(condition):
    while not condition():
        time.sleep(0.02)


def test_each_kind_of_bad_program_harms_only_itself(tmp_path):
    bad = {
        "loops": "while True: pass",
        "crashes": "raise ValueError('no idea')",
        "floods": "while True: print('x' * 1000)",
        "eats": "import time; heap = b'x' * (150 << 20); time.sleep(120)",
        "sleeps": "import time; time.sleep(120)",
    }
    programs = {"good": EXAMPLE} | {name: shlex.join(python(code, tmp_path)) for name, code in bad.items()}
    run = rentier(*call(programs, (), "--table-size", 6, "--clock", "no-show=8", "--program-memory", "100M", "--json"))
    [table] = run.json["tables"]
    assert (table["ranking"][0], sorted(table["absent"])) == ("good", sorted(bad))
    assert "The program of crashes exited with status 1" in run.err
    assert "ValueError: no idea" in logs_of("crashes")[0]
    assert "over 100 MB of memory" in logs_of("eats")[0]
    assert len(logs_of("floods")[0]) < 300_000
    assert running(tmp_path) == []


def test_a_duplicate_table_starts_a_new_process_with_a_new_token_for_each_game():
    Path("bot.sh").write_text(NOTING.format(EXAMPLE))
    Path("bot.sh").chmod(0o755)
    result = answer(*call({"ann": "./bot.sh"}, ["trader"], "--format", "duplicate"))
    assert [table["rotation"] for table in result["tables"]] == [1, 2]
    assert not any(table["absent"] for table in result["tables"])
    noted = [re.findall(r"pid (\d+) token (\d+)", log) for log in logs_of("ann")]
    [(first_pid, first_token)], [(second_pid, second_token)] = noted
    assert first_pid != second_pid
    assert first_token != second_token


def test_programs_end_with_their_host_and_the_same_call_carries_on_to_games_that_audit(tmp_path):
    # Until there is a file `go`, it holds up its table.
    waiting = f"while ! test -e {tmp_path}/go; do sleep 0.05; done; exec {EXAMPLE}"
    programs = {"ann": shlex.join(["sh", "-c", waiting, str(tmp_path)]), "bob": shlex.join([*RENTIER, "bot", "buyer"])}
    hosting = call(programs, ["trader", "cautious"])
    for how in (signal.SIGINT, signal.SIGKILL):
        with start(*hosting) as host:
            until(lambda: running(tmp_path) or host.poll() is not None)
            host.send_signal(how)
            assert "Traceback" not in host.communicate()[1]
        assert how == signal.SIGKILL or running(tmp_path) == []
        until(lambda: not running(tmp_path))
    Path("go").touch()
    [table] = answer(*hosting)["tables"]
    assert (len(table["ranking"]), table["absent"]) == (4, [])
    assert [game["ok"] for game in answer("audit", "--all")["games"]] == [True]
    assert "timeout" not in {line["kind"] for line in answer("journal", table["game"])["lines"]}
