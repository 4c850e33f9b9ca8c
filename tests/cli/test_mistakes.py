"""Each gets one sentence that names the cause, and loses nothing."""

import json
import os
import resource
import time
from functools import partial
from pathlib import Path

import pytest

from rentier.server.data_folder import DataFolder
from rentier.v1.archive_service_pb2 import ListGamesRequest
from tests.support.command import answer, rentier, start, write_sheet

BOT_THAT_WAITS = """
import os, time
from rentier.bots import Bot
from rentier.rules import Resign

class Slow(Bot):
    def on_roll(self, view):
        while view.round == 10 and not os.path.exists("go on"):
            open("waiting", "w").close()
            time.sleep(0.01)
        return Resign() if view.round > 10 else None
"""


@pytest.mark.long
@pytest.mark.parametrize(
    ("sheet", "options", "cause"),
    [
        (None, [], "sheet.csv: there is no such file"),
        ("ann,buyer\nbob,tradr", [], 'row 3 names the unknown bot "tradr" (did you mean "trader"?)'),
        ("ann,buyer\nbob,buyer\nAnn,buyer", [], 'rows 2 and 4 have the same name, "ann"'),
        ("ann,buyer", [], "needs at least two entrants, and this one has 1"),
        ("ann,buyer\nbob,buyer", ["--rules", "arcade"], "no rules called 'arcade'"),
        ("ann,buyer\nbob,buyer", ["--format", "ladder"], "not 'ladder'"),
        ("ann,buyer\nbob,buyer", ["--bot", "mine=gone.py:Mine"], "gone.py cannot be read"),
        ("ann,buyer\nbob,buyer", ["--data", "sheet.csv"], "--data needs a folder"),
        ("ann,buyer\nbob,buyer", ["--data", "sheet.csv/inside"], "Not a directory"),
    ],
)
def test_a_tournament_that_cannot_start(sheet, options, cause):
    if sheet:
        Path("sheet.csv").write_text(f"name,bot\n{sheet}\n")
    assert cause in rentier("tournament", "run", "sheet.csv", "--json", *options).refusal()
    assert not Path("rentier-data").exists()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("audit gone.rlog", "There is no file gone.rlog"),
        ("audit", "Name the files, games, tournaments or ladders"),
        ("audit --all", "Nothing has been hosted in rentier-data"),
        ("rebuild --data ~nobody-at-all/d", "Nothing has been hosted in ~nobody-at-all/d"),
        ("simulate --bots a,a --bot a=~nobody-at-all/a.py:A", "cannot be read"),
        ("export g -o - --json", "standard output holds only JSON"),
        ("show .", "is a folder"),
        ("statement g", "Nothing has been hosted"),
        ("simulate --bots buyer,byer", "no bot called 'byer'; did you mean buyer?"),
        ("simulate --bots buyer", "needs 2 to 10 players, not 1"),
    ],
)
def test_a_call_that_cannot_be_answered(call, cause):
    assert cause in rentier(*call.split()).refusal()
    assert not Path("rentier-data").exists()


@pytest.mark.long
def test_an_export_harms_no_file(hosted):
    Path("old.jsonl").write_text("keep me")
    assert "no game 'nope-1-1'" in rentier("export", "nope-1-1", "-o", "old.jsonl").refusal()
    assert "no game 'nope'" in rentier("export", "nope", "-o", "-").refusal()
    assert "bytes that are not text" in rentier("export", "\udcff-1-1", "-o", "old.jsonl").refusal()
    assert "belongs to the data folder" in rentier("export", hosted.game, "-o", "rentier-data/log.sqlite").refusal()
    assert "No such file or directory" in rentier("export", hosted.game, "-o", "gone/game.rlog").refusal()
    run = rentier("export", hosted.game, "-o", "old.jsonl", **room_for(100_000))
    assert "old.jsonl cannot be written, as the disk is full" in run.refusal(1)
    assert Path("old.jsonl").read_text() == "keep me"
    assert sorted(path.name for path in Path().iterdir()) == ["old.jsonl", "rentier-data"]


@pytest.mark.long
def test_a_damaged_file_fails_with_its_place(hosted):
    rentier("export", hosted.game, "-o", "game.rlog")
    whole = Path("game.rlog").read_bytes()
    Path("game.rlog").write_bytes(whole[:-1])
    seal = next(game["records"] for game in answer("games")["games"] if game["id"] == hosted.game) - 1
    run = rentier("audit", "game.rlog", hosted.game, "--json")
    assert (run.status, run.json["ok"]) == (1, False)
    faults = [game["fault"] for game in run.json["games"]]
    assert faults == [{"seq": seal, "reason": "the file ends in the middle of it"}, None]
    assert f"game.rlog is damaged at record {seal}" in rentier("show", "game.rlog").refusal(1)


@pytest.mark.long
def test_a_damaged_log_is_named_and_left_as_it_is(hosted):
    log = hosted.data / "log.sqlite"
    whole = log.read_bytes()
    middle = len(whole) // 2
    log.write_bytes(damaged := whole[:middle] + bytes(8192) + whole[middle + 8192 :])
    run = rentier("audit", "--all", "--json")
    assert (run.status, run.json["ok"]) == (1, False)
    assert "log.sqlite is damaged" in rentier("rebuild").refusal(1)
    assert log.read_bytes() == damaged
    for ruined in (b"not a database" * 100, whole[:middle], b""):
        log.write_bytes(ruined)
        for call in (hosted.call, ["games"]):
            assert "log.sqlite is damaged" in rentier(*call).refusal(1)
        assert log.read_bytes() == ruined


@pytest.mark.long
def test_a_lost_key_stops_only_the_tournament_that_it_began():
    call = ["tournament", "run", write_sheet(Path("sheet.csv"), 4), "--seed", 1, "--rounds", 10]
    with start(*call) as host:
        assert host.stderr.readline().startswith("Hosting")
        host.kill()
    [key] = Path("rentier-data/keys").glob("*.pem")
    key.rename("found.pem")
    assert "--replace-lost" in rentier(*call).refusal()
    assert len(answer("keys", "--replace-lost")["missing"]) == 1
    run = rentier(*call)
    assert (run.status, "needs the host key" in run.err.splitlines()[-1]) == (2, True)
    assert len(answer(*call[:-1], 1)["tables"]) == 1
    Path("found.pem").rename(key)
    assert len(answer(*call)["tables"]) == 10


def test_a_folder_that_cannot_be_written_can_be_read(hosted, monkeypatch):
    (hosted.data / "projections.sqlite").unlink()
    before = sorted(hosted.data.iterdir())
    monkeypatch.setattr(os, "access", lambda *_: False)  # permissions would not stop root

    async def look(services):
        return (await services.archive.list_games(ListGamesRequest())).games, sorted(os.listdir(hosted.data))  # noqa: PTH208

    games, meanwhile = DataFolder(hosted.data).ask(look)
    assert (len(games), meanwhile) == (6, [path.name for path in before])


def room_for(size):
    """No file may grow past this, which a program meets just as it meets a full disk."""
    limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (size, size))
    return {"preexec_fn": limit, "env": {"PYTHONDONTWRITEBYTECODE": "1"}}  # Python would store cut-off bytecode


@pytest.mark.long
def test_a_disk_that_fills_up_stops_a_tournament_which_then_resumes(hosted):
    for size in (0, 3000, 60_000, 400_000):
        run = rentier(*hosted.call, "--data", "small", **room_for(size))
        assert (run.status, run.out) == (1, "")
        assert "disk is full" in run.err.splitlines()[-1]
    assert answer(*hosted.call, "--data", "small") == hosted.result


@pytest.mark.long
def test_a_second_host_is_refused_while_readers_and_a_rebuild_are_not():
    Path("slow.py").write_text(BOT_THAT_WAITS)
    call = ["tournament", "run", write_sheet(Path("sheet.csv"), 4, ["slow"]), "--rounds", 1, "--seed", 1]
    call += ["--bot", "slow=slow.py:Slow"]
    with start(*call, "--json") as first:
        try:
            while not Path("waiting").exists():
                assert first.poll() is None
                time.sleep(0.02)
            assert "Another rentier is hosting" in rentier(*call).refusal()
            assert rentier("rebuild").status == 0
            [game] = answer("games")["games"]
            assert not game["finished"]
            assert "still in play" in rentier("audit", game["id"]).out
        finally:
            Path("go on").touch()
        assert json.loads(first.communicate()[0]) == answer(*call, "--data", "alone")
    assert answer("audit", "--all")["ok"]
