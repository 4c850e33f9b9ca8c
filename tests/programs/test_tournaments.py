"""Whole tournaments of real programs, hosted by the real command."""

import os
import re
import shlex
import signal
import socket
import sys
import time
from pathlib import Path

import pytest

from tests.programs.traces import EXAMPLE, python, running, write
from tests.support.certificates import make_certificate
from tests.support.command import RENTIER, ROOT, answer, rentier, start

pytestmark = pytest.mark.long

SOURCE = (ROOT / "examples/python/bot.py").read_text()
# It notes who it is, and then becomes the example.
NOTING = """#!/bin/sh
echo "notes $(ls | wc -l) token $(printf %s "$RENTIER_TOKEN" | cksum)"
touch notes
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
    write({"bot.sh": NOTING.format(f'{sys.executable} "$(dirname "$0")/example.py"'), "example.py": SOURCE})
    result = answer(
        *call({"ann": "./bot.sh"}, ["trader"], "--format", "duplicate", "--program-files", "ann=example.py")
    )
    assert [table["rotation"] for table in result["tables"]] == [1, 2]
    assert not any(table["absent"] for table in result["tables"])
    noted = [re.findall(r"notes (\d+) token (\d+)", log) for log in logs_of("ann")]
    [(first_notes, first_token)], [(second_notes, second_token)] = noted
    assert first_notes == second_notes == "0"
    assert first_token != second_token


def test_programs_end_with_their_host_and_the_same_call_carries_on_to_games_that_audit(tmp_path):
    # Until there is a file `go`, it holds up its table.
    waiting = f"while ! test -e {tmp_path}/signs/go; do sleep 0.05; done; exec {EXAMPLE}"
    programs = {"ann": shlex.join(["sh", "-c", waiting, str(tmp_path)]), "bob": shlex.join([*RENTIER, "bot", "buyer"])}
    Path("signs").mkdir()
    hosting = call(programs, ["trader", "cautious"], "--program-files", "ann=signs")
    for how in (signal.SIGINT, signal.SIGKILL):
        with start(*hosting) as host:
            until(lambda: running(tmp_path) or host.poll() is not None)
            host.send_signal(how)
            assert "Traceback" not in host.communicate()[1]
        assert how == signal.SIGKILL or running(tmp_path) == []
        until(lambda: not running(tmp_path))
    Path("signs/go").touch()
    [table] = answer(*hosting)["tables"]
    assert (len(table["ranking"]), table["absent"]) == (4, [])
    assert [game["ok"] for game in answer("audit", "--all")["games"]] == [True]
    assert "timeout" not in {line["kind"] for line in answer("journal", table["game"])["lines"]}


def test_programs_written_in_each_way_play_in_the_sandbox_and_their_receipts_bear_the_log_out():
    needs = "import helper, pathlib; print(helper.WORD, (pathlib.Path(__file__).parent / 'book.txt').read_text())\n"
    my_bot = (ROOT / "examples/my_bot.py").read_text()
    write({"ann/bot.py": needs + SOURCE, "ann/helper.py": "WORD = 'ann'", "ann/book.txt": "has her book"})
    write({"my_bot.py": needs + my_bot, "helper.py": "WORD = 'cy'", "book.txt": "has his book"})
    write({"bob/bot": f"#!/usr/bin/env python\n{SOURCE}", "dee/bot.py": f"import os; os.environ['LEVEL']\n{SOURCE}"})
    programs = {
        "ann": "python ann/bot.py",
        "bob": "./bob/bot",
        "cy": "rentier bot my_bot.py:MyBot",
        "dee": "env LEVEL=3 python dee/bot.py",
    }
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    options = "--option", "max_rounds=5", "--program-files", "cy=book.txt", "--program-files", "cy=helper.py"
    [table] = answer(*call(programs, (), *options), env={"PATH": path})["tables"]
    assert table["absent"] == []
    assert "ann has her book" in logs_of("ann")[0]
    assert "cy has his book" in logs_of("cy")[0]
    [receipts] = Path("rentier-data/programs").glob(f"*/cy-p*/{table['game']}.receipts")
    [game] = answer("audit", table["game"], "--receipts", receipts)["games"]
    assert game["ok"]
    assert game["receipts"] >= 5


def test_a_program_plays_on_a_server_with_tls():
    certificate, key = make_certificate(Path("gateway").absolute())
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    tls = {"RENTIER_TLS_CERT_FILE": str(certificate), "RENTIER_TLS_KEY_FILE": str(key)}
    program = shlex.join([*RENTIER, "bot", "buyer", "--tls-ca-file", "gateway.crt"])
    with start("serve", "--listen", address, "--web", "off", env=tls) as server:
        try:
            assert "serves gRPC" in server.stdout.readline()
            hosting = call({"ann": program}, ["trader"], "--server", address, "--option", "max_rounds=3")
            [table] = answer(*hosting, env={"RENTIER_TLS_CA_FILE": str(certificate)})["tables"]
        finally:
            server.terminate()
    assert table["absent"] == []


def test_the_tournament_goes_on_without_a_missing_program():
    options = "--allow-missing", "--clock", "no-show=1", "--option", "max_rounds=3", "--json"
    run = rentier(*call({"ann": "./ann/bot"}, ["trader", "buyer"], *options))
    assert run.err.startswith("The program ann cannot be started, as ./ann/bot is not an executable file.")
    [table] = run.json["tables"]
    assert (table["absent"], table["ranking"][-1]) == (["ann"], "ann")


def test_the_report_names_those_whose_programs_hung_crashed_or_were_missing():
    programs = {"hangs": "sleep 120", "crashes": "false", "missing": "./missing/bot"}
    options = "--allow-missing", "--clock", "no-show=1", "--option", "max_rounds=3"
    report = rentier(*call(programs, ["trader"], *options)).out
    assert sorted(re.findall(r"(?m)^(.+) was absent from 1 of 1 game,", report)) == sorted(programs)


def test_a_trusted_program_needs_no_bubblewrap(tmp_path):
    hosting = call({"ann": EXAMPLE}, ["trader"], "--option", "max_rounds=3")
    assert "install bubblewrap" in rentier(*hosting, env={"PATH": str(tmp_path)}).refusal()
    [table] = answer(*hosting, "--trust-programs", env={"PATH": str(tmp_path)})["tables"]
    assert table["absent"] == []
