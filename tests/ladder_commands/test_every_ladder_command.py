"""The commands of a ladder's director and entrants, called in the test's own process. Its runner needs no sandbox."""

import asyncio
import csv
import json
import os
import zipfile
from pathlib import Path

import pytest
from typer.testing import CliRunner

from rentier.cli.app import app
from rentier.errors import InputError
from rentier.v1.ladder_log_pb2 import FAILURE_KIND_CRASH, FAILURE_KIND_MEMORY, ProgramFailure
from rentier.v1.ladder_pb2 import ProgramOutput
from rentier.v1.ladder_service_pb2 import TakeJobRequest
from tests.support.command import start
from tests.support.gateway import serving
from tests.support.ladder import FakeRunner, ServedLadder, bot_file
from tests.support.wall_clock import HOUR_MS, SteppedTime

pytestmark = pytest.mark.long

DATA = Path("rentier-data")
QUICK = b'name = "Class"\nmax_rounds = 2\ntable_size = 2\nfinal_rounds = 1\nhouse_bots = "buyer"\nclock = "days"\n'


def invoke(*call):
    return CliRunner().invoke(app, list(map(str, call)), catch_exceptions=False)


def ladder(*call):
    return json.loads(invoke("ladder", *call, "--json").stdout)


async def ask(*call):
    return await asyncio.to_thread(ladder, *call)


async def submitted(served, path, *how, printed="", failure=None):
    """Runs the command, and its trial meanwhile."""
    command, runner = (
        asyncio.create_task(asyncio.to_thread(invoke, "submit", path, "--patience", 5, *how)),
        FakeRunner(served),
    )
    while not (job := await runner.take()):
        assert not command.done(), command.result()
    [game], version = await runner.play(job), job.programs[0].version
    failures = [ProgramFailure(version=version, game_id=game, seq=1, kind=FAILURE_KIND_CRASH, detail=failure)]
    outputs = [ProgramOutput(version=version, game_id=game, text=printed)]
    await runner.finish(job, outputs=outputs, failures=failures if failure else [])
    return await command


def save(name, content):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(content)
    return name


def bot(name):
    return save(name, bot_file(name))


def test_a_ladder_is_made_and_directed_with_no_server_running():
    Path("class.csv").write_text("Student ID,Name,Email\n007,Ann Reed,ann@example.org\n")
    first = invoke("ladder", "create", "--name", "=Class", "--roster", "class.csv", "--json")
    assert "No server is running" in first.stderr
    id_ = json.loads(first.stdout)["id"]
    Path("class.csv").write_text("Student ID,Name,Email\n7,Ann Reed,ann@example.org\n08,Bo,\n")
    again = ladder("create", "--name", "=Class", "--roster", "class.csv")
    assert (again["id"], again["entered"]) == (id_, 1)
    Path("late.csv").write_text("Student ID,Name\n08,Bo\nX9,Cy\n")
    assert ladder("enter", id_, "late.csv") == {"id": id_, "entered": 1, "already": 1}
    assert [(x["id"], x["status"]) for x in ladder("roster", id_)["entrants"]] == [
        (id_, "not submitted") for id_ in ("007", "08", "X9")
    ]
    assert [(x["rank"], x["games"], x["house"]) for x in ladder("standings", id_)["standings"]][:1] == [(1, 0, True)]

    assert ladder("deadline", id_, "2999-03-01 23:59+00:00")["deadline_ms"] == 32_477_327_940_000
    shown = ladder("show", id_)
    assert (shown["code"], shown["open_to_code"], shown["limits"]["cpu_s"]) == (again["code"], False, 10)
    ladder("links", id_, "-o", "links.csv")
    assert Path("links.csv").stat().st_mode & 0o777 == 0o600
    assert invoke("code", id_).stdout.split() == [again["code"]]
    assert json.loads(invoke("token", "player", "--event", id_, "--name", "Cy", "--json").stdout)["player"] == "p3"
    with pytest.raises(InputError, match="--why"):
        ladder("cancel", id_)
    ladder("cancel", id_, "--why", "a strike")
    assert [(x["phase"], x["cancel_reason"]) for x in ladder("list")["ladders"]] == [("called_off", "a strike")]
    with pytest.raises(InputError, match="There is no ladder 'nothing'"):
        ladder("standings", "nothing")


async def test_entrants_submit_read_their_failures_and_choose_and_the_director_takes_the_results():
    save("class.csv", b"Student ID,Name\n007,Ann\n08,Bo\n")
    save("ladder.toml", QUICK)
    async with serving(DATA) as served:
        made, runner = await ask("create", "ladder.toml", "--roster", "class.csv"), FakeRunner(served)
        id_, server = made["id"], ("--server", served.address)
        link = (await ask("links", id_, "--site", "https://example.org"))["links"][0]["link"]
        ann, cy = (*server, "--token", link), (*server, "--code", made["code"], "--name", "Cy")
        with pytest.raises(InputError, match="add the --server"):
            await ask("versions", "--token", link, "--data", "elsewhere")
        with pytest.raises(InputError, match="personal link"):
            await ask("versions", *cy)
        assert (await ask("open", id_))["open_to_code"]
        assert (await ask("pause", id_))["paused"]

        save("large/weights", weights := os.urandom(600_000))
        bot("large/bot.py")
        done = json.loads((await submitted(served, "large", *ann, "--json")).stdout)
        assert (done["submission"], done["accepted"], done["reason"]) == (1, True, None)
        done = await submitted(served, bot("b.py"), *ann, printed="\x1b[2Jone\r\n\ttwo\n", failure="fell\x07")
        assert (done.exit_code, done.stdout.splitlines()[1:3]) == (1, ["  \\x1b[2Jone", " " * 10 + "two"])
        assert "Submission 2 failed its trial. The program fell" in done.stdout
        assert ("Submission 1 plays for Ann." in done.stdout, "\x07" in done.stdout) == (True, False)
        await submitted(served, bot("c.py"), *ann)
        await ask("choose", "--submission", 1, *ann)
        versions = (await ask("versions", *ann))["versions"]
        assert [(x["state"], x["chosen"]) for x in versions] == [
            ("accepted", True),
            ("failed", False),
            ("accepted", False),
        ]
        await ask("code", id_, "--player", "ann", "-o", "ann.zip")
        assert zipfile.Path("ann.zip", "weights").read_bytes() == weights

        await ask("resume", id_)
        games = await runner.play(job := await runner.take())
        kill = ProgramFailure(
            version=versions[0]["version"], game_id=games[0], seq=1, kind=FAILURE_KIND_MEMORY, detail="ate memory"
        )
        await runner.finish(job, games, failures=[kill])
        assert [(x["game"], x["place"]) for x in (await ask("games", *ann))["games"]] == [(x, 2) for x in games[::-1]]
        [failed] = (await ask("games", "--failed", *ann))["games"]
        assert (failed["game"], failed["failures"]) == (
            games[0],
            [{"kind": "memory", "seq": 1, "detail": "ate memory"}],
        )
        [output] = (await ask("output", "--game", games[1], *ann))["outputs"]
        assert output["text"].endswith(f" in {games[1]}\n")

        await ask("pause", id_)
        await submitted(served, "b.py", *cy)
        with pytest.raises(InputError, match="they did not play in it"):
            await ask("output", "--game", games[1], *cy)
        await ask("disqualify", id_, "Cy", "--why", "copied")
        await ask("deadline", id_, "now")
        await ask("resume", id_)
        await runner.run()
        final, before = await ask("standings", *ann), await ask("standings", id_, "--before-final")
        assert [(x["name"], x["games"]) for x in final["standings"]] == [("Ann", 2)]
        assert [x["name"] for x in before["standings"] if x["low"] < x["rating"] < x["high"]] == ["buyer", "Ann"]
    [output] = (await ask("output", id_, "--player", "007", "--submission", 2))["outputs"]
    assert output["text"] == "\x1b[2Jone\r\n\ttwo\n"
    assert (await ask("results", id_, "-o", "results.csv"))["final"]
    assert results_in("results.csv") == [("007", "failing", "1"), ("08", "not submitted", ""), ("", "disqualified", "")]


def results_in(file):
    rows = csv.DictReader(Path(file).read_text(encoding="utf-8-sig").splitlines())
    return [(row["id"], row["status"], row["final_rank"]) for row in rows]


async def test_the_same_call_is_the_same_entrant_after_a_new_code_and_the_first_tokens_expiry(monkeypatch):
    time = SteppedTime(monkeypatch)
    async with serving(Path("host")) as served:
        made, server = await ServedLadder.made(served), ("--server", served.address)
        await ask("versions", *server, "--code", made.code, "--name", "Ada")
        with pytest.raises(InputError, match="Nobody has entered as 'Adaa'"):
            await ask("versions", *server, "--code", made.code, "--name", "Adaa")
        await made.director.replace_code(event_id=made.id)
        assert (await ask("versions", *server, "--code", made.code, "--name", "ADA"))["name"] == "Ada"

        issued = await made.director.issue_token(role="ROLE_PLAYER", event_id=made.id, name="Ada")
        for _ in range(3):
            assert (await ask("versions", *server, "--token", issued.token))["name"] == "Ada"
            time.step(20 * 24 * HOUR_MS)
        with pytest.raises(InputError, match="expired"):
            await ask("versions", *server, "--token", issued.token, "--data", "elsewhere")
    assert {path.stat().st_mode & 0o777 for path in (DATA / "seats").iterdir()} == {0o600}


async def test_submit_waits_through_a_restart_and_says_that_no_runner_is_at_work():
    async with serving(Path("host")) as served:
        made, address = await ServedLadder.made(served), served.address
        command = start("submit", bot("a.py"), "--server", address, "--code", made.code, "--name", "Ada", "--json")
        assert await asyncio.to_thread(any, ("is stored" in line for line in command.stderr))
    try:
        async with serving(Path("host"), port=int(address.rpartition(":")[2])) as served:
            await served.services.ladder.take_job(TakeJobRequest(problem="There is no sandbox."))
            assert await asyncio.to_thread(any, ("no sandbox" in line for line in command.stderr))
            await FakeRunner(served).run()
            out, _ = await asyncio.to_thread(command.communicate)
    finally:
        command.kill()
    assert (command.returncode, json.loads(out)["submission"], json.loads(out)["accepted"]) == (0, 1, True)
