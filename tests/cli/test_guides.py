"""The walk-throughs in the manual, followed block by block as a reader would, but on free ports."""

import csv
import os
import re
import signal
import socket
import subprocess
import sys
import time
import zipfile
from contextlib import ExitStack
from pathlib import Path

import duckdb
import httpx
import openpyxl
import pytest

from tests.support.command import ENVIRONMENT, ROOT, answer, rentier

pytestmark = pytest.mark.long

GRPC, WEB, METRICS = "127.0.0.1:7600", "127.0.0.1:7680", "127.0.0.1:9600"
SHELL_ENVIRONMENT = {"PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])}
# A fenced block, the text before it, and any block of sample output that follows directly.
BLOCK = re.compile(r"(.*?)^```(\w+)\n(.*?)^```\n(?:\n```text\n(.*?)^```\n)?", re.DOTALL | re.MULTILINE)


def free_addresses(count):
    with ExitStack() as stack:
        sockets = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [f"127.0.0.1:{each.getsockname()[1]}" for each in sockets]


class Reader:
    def __init__(self, guide):
        self.addresses = dict(zip((GRPC, WEB, METRICS), free_addresses(3), strict=True))
        text = (ROOT / "docs/guides" / guide).read_text(encoding="utf-8")
        self.blocks = BLOCK.findall(re.sub("|".join(self.addresses), lambda found: self.addresses[found[0]], text))
        self.server = None
        Path("variables.sh").touch()

    def next_block(self, command):
        """Saves any files that come first. `command` keeps the test in step with the page."""
        before, language, code, sample = self.blocks.pop(0)
        while language != "sh":
            [name] = re.findall(r"Save this as `(.+?)`", before)
            Path(name).write_text(code, encoding="utf-8")
            before, language, code, sample = self.blocks.pop(0)
        assert f"rentier {command}" in code
        return code, sample

    def run(self, command, status=0, repeat=False, **pasted):
        """Runs the next block, and requires the sample output that the page shows. Shell variables carry over."""
        code, sample = self.next_block(command)
        code = re.sub(r"PASTE_THE_(\w+)", lambda found: pasted[found[1].lower()], code)
        script = f". ./variables.sh; set -a\n{code}export -p > variables.sh"
        deadline = time.monotonic() + 120
        while True:
            done = subprocess.run(
                ["sh", "-ec", script], capture_output=True, text=True, env=ENVIRONMENT | SHELL_ENVIRONMENT
            )
            if not repeat or sample in done.stdout or time.monotonic() > deadline:
                break
        assert (done.returncode, "Traceback" in done.stderr) == (status, False), done.stdout + done.stderr
        assert sample in done.stdout
        return done.stdout

    def serve(self):
        code, _ = self.next_block("serve")
        ports = "" if "--listen" in code else f" --listen {self.addresses[GRPC]} --web {self.addresses[WEB]}"
        self.server = subprocess.Popen(
            ["sh", "-c", f"exec {code.strip()}{ports}"],
            stdout=subprocess.PIPE,
            text=True,
            env=ENVIRONMENT | SHELL_ENVIRONMENT,
        )
        assert any("Ctrl-C" in line for line in self.server.stdout)

    def stop(self, how=signal.SIGINT):
        self.server.send_signal(how)
        self.server.communicate()
        return self.server.returncode

    def finish(self):
        assert self.blocks == []
        assert self.server.returncode == 0 or self.stop() == 0

    def get(self, address, path=""):
        return httpx.get(f"http://{self.addresses[address]}{path}", trust_env=False, timeout=60).raise_for_status()


@pytest.fixture
def follow():
    readers = []

    def follow(guide):
        readers.append(Reader(guide))
        return readers[-1]

    yield follow
    for reader in readers:
        if reader.server and reader.server.returncode is None:
            reader.stop(signal.SIGKILL)


def tournament_id_in(output):
    return re.match(r"Tournament (\w+):", output)[1]


def public_key_in(output):
    return re.search(r"\b[0-9a-f]{64}\b", output)[0]


def test_an_organiser_gets_from_a_sheet_to_the_results(follow):
    reader, names = follow("organiser.md"), {"Ann", "Bob", "Cy", "Dee", "Eve", "Fay", "Gus", "Hal"}
    assert names <= set(reader.run("tournament check").split())
    reader.serve()
    tournament = tournament_id_in(reader.run("tournament create"))

    reader.run("tournament links", id=tournament)
    [ann] = csv.DictReader(Path("links.csv").read_text(encoding="utf-8-sig").splitlines())
    assert (ann["name"], ann["email"]) == ("Ann", "ann@example.org")
    assert ann["link"] == f"http://{reader.addresses[WEB]}/join#token={ann['token']}"
    assert "<html" in reader.get(WEB, "/join").text

    reader.run("tournament start")
    assert reader.run("bot", token=ann["token"]).count("Ann came") == 2
    assert "Final standings" in reader.run("tournament standings")
    standings, tables, *_ = openpyxl.load_workbook("results.xlsx")
    assert names <= {cell for row in standings.values for cell in row}
    games = {f"{tournament}-{round_}-{table}" for round_ in (1, 2) for table in (1, 2)}
    assert games <= {cell for row in tables.values for cell in row}
    reader.finish()


def test_a_bots_author_measures_a_bot_and_connects_it(follow):
    reader = follow("bot-author.md")
    reader.run("bot new")
    reader.run("simulate")
    assert " wins. " in reader.run("tournament run")
    games = answer("games")["games"]
    assert [game["finished"] for game in games] == [True] * 3
    assert "ann threw" in reader.run("log", game=games[0]["id"])

    reader.serve()
    [game] = re.findall(r"^Game (\S+): ann (?:came|won)", reader.run("bot"), re.MULTILINE)
    assert "<html" in reader.get(WEB, f"/games/{game}").text
    reader.finish()


def test_a_bots_author_finds_an_error_watches_a_loss_and_compares_two_versions(follow, monkeypatch):
    monkeypatch.setitem(ENVIRONMENT, "BROWSER", "true")
    reader = follow("../testing-bots.md")
    reader.run("bot new")
    for _ in ("the win rate", "the errors"):
        reader.run("simulate")
    assert "mine threw" in reader.run("open")
    assert len(list(Path("games").glob("*-1.rlog.html"))) == 1
    reader.run("compare")
    reader.run("simulate")
    [(_, _, query, _)] = reader.blocks
    rents = dict(duckdb.sql(query).fetchall())
    assert rents["buyer"] > 0


def test_an_arbiter_answers_corrects_and_audits(follow):
    reader = follow("arbiter.md")
    key = public_key_in(reader.run("keys"))
    reader.serve()
    tournament = tournament_id_in(reader.run("tournament create"))
    reader.run("tournament start", id=tournament)
    reader.run("tournament status", repeat=True)

    reader.run("log")
    assert re.search(r"buyer paid cautious 14: Tennessee Avenue.*\(R\d+\)", reader.run("tournament protest"))
    assert "Protest 10 is rejected." in reader.run("tournament answer")

    assert answer("tournament", "standings", tournament)["standings"][0]["name"] == "cautious"
    standings = re.findall(r"^\d +(\w+) +(\d+)", reader.run("tournament correct"), re.MULTILINE)
    assert (standings[0], standings[-1]) == (("trader", "12"), ("cautious", "0"))
    assert "It is over." in reader.run("fair-play")
    assert rentier("tournament", "correct", f"{tournament}-1-1", "--void", "--why", "too late").status == 2

    report = " ".join(reader.run("audit", key=key).split())
    for reason in ("The rent was too high", "14 is the printed rent", "cautious had outside help"):
        assert reason in report
    assert "FAIL" in reader.run("audit", status=1)
    reader.finish()


def test_an_operator_recovers_from_a_crash_and_backs_up(follow):
    reader = follow("operator.md")
    key = public_key_in(reader.run("keys"))
    reader.serve()
    assert reader.run("status").count(reader.addresses[GRPC]) == 9
    assert "<html" in reader.get(WEB).text

    [game] = re.findall(r"^Game (\S+): ann (?:came|won)", reader.run("bot"), re.MULTILINE)
    assert re.search(r'rentier_commands_total{service="game"} [1-9]', reader.get(METRICS, "/metrics").text)
    assert "ann" in reader.run("revoke").split()

    reader.stop(signal.SIGKILL)
    reader.serve()
    assert game in reader.run("games")
    token = subprocess.check_output(["sh", "-c", '. ./variables.sh; printf %s "$TOKEN"'], text=True)
    assert "revoked" in rentier("games", "--server", reader.addresses[GRPC], "--token", token).refusal()

    reader.run("audit", key=key)
    assert reader.stop() == 0
    assert [(each["id"], each["ok"]) for each in answer("audit", "--all", "--data", "backup")["games"]] == [
        (game, True)
    ]
    reader.finish()


def test_a_teacher_gets_from_a_roster_to_graded_results(follow):
    reader = follow("teacher.md")
    reader.serve()
    ladder = re.match(r"Ladder (\w+):", reader.run("ladder create"))[1]
    reader.run("ladder links", id=ladder)
    ann, bob, _ = csv.DictReader(Path("links.csv").read_text(encoding="utf-8-sig").splitlines())
    assert (ann["id"], ann["email"]) == ("00417", "ann@example.org")

    assert "AttributeError at line 6" in reader.run("submit", status=1, link=bob["link"])
    reader.run("submit", link=ann["link"])
    assert re.search(r"00952 +Bob Stone +failed .*AttributeError", reader.run("ladder roster"))
    assert "has no attribute 'money'" in reader.run("ladder output")
    assert zipfile.Path("bob.zip", "bob.py").read_bytes() == Path("bob.py").read_bytes()
    assert re.search(r"trader +house bot", reader.run("ladder standings"))

    reader.run("ladder deadline")
    reader.run("ladder standings", repeat=True)
    reader.run("ladder results")
    headings, *rows = openpyxl.load_workbook("results.xlsx").active.values
    found = [[row[headings.index(key)] for key in ("id", "status", "final_rank", "final_games")] for row in rows]
    assert found == [
        ["00417", "playing", 1, 2],
        ["00952", "failed", None, None],
        ["01388", "not submitted", None, None],
    ]
    reader.finish()


def test_a_student_submits_mends_and_chooses_a_bot(follow):
    reader = follow("student.md")
    reader.run("bot new")
    reader.run("trial")
    reader.serve()
    [(code, ladder)] = re.findall(r" is ((ladder\w+)-[\w-]+)\.", reader.run("ladder create"))
    reader.run("submit", code=code)
    assert re.search(r"Submission 2 failed its trial\..*AttributeError.*record \d+", reader.run("submit", status=1))
    reader.run("submit")

    printed = reader.run("ladder standings")
    assert re.findall(r"^ *\d .*?(passed|failed|playing)", printed, re.MULTILINE) == ["passed", "failed", "playing"]
    while not (games := answer("ladder", "games", ladder, "--player", "Ada")["games"]):
        time.sleep(0.5)
    assert "The program started." in reader.run("ladder output", game=games[0]["game"])
    assert "Submission 1 plays for Ada" in reader.run("ladder choose")
    reader.finish()
