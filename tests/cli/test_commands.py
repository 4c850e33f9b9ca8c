import json
import os
import pty
import subprocess
import sys
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import pytest

from rentier.records.logfile import unpack
from tests.support.command import ROOT, answer, rentier, start, write_sheet

NOISY_BOT = """
from rentier.bots import Bot
print("loading")

class Noisy(Bot):
    def on_buy(self, view):
        print("thinking")
        raise ValueError("no idea")
"""


def test_a_tournament_ranks_everybody_and_its_games_are_listed_and_audit(hosted):
    standings, tables = hosted.result["standings"], hosted.result["tables"]
    assert [line["rank"] for line in standings] == list(range(1, 12))
    assert [(table["round"], len(table["seats"])) for table in tables] == [(r, n) for r in (1, 2) for n in (4, 4, 3)]
    assert all(sorted(table["seats"]) == sorted(table["ranking"]) for table in tables)
    ids = [table["game"] for table in tables]
    assert [(game["id"], game["finished"]) for game in answer("games")["games"]] == [(id_, True) for id_ in ids]
    audit = answer("audit", "--all")
    assert audit["ok"]
    assert [(game["id"], game["ok"], game["fault"]) for game in audit["games"]] == [(id_, True, None) for id_ in ids]


@pytest.mark.long
def test_the_same_call_prints_the_result_and_plays_nothing(hosted):
    before = answer("games")
    run = rentier(*hosted.call)
    assert "already over" in run.err
    assert run.out.splitlines()[2].split()[:3] == ["1", *hosted.result["standings"][0]["name"].split()]
    assert answer(*hosted.call) == hosted.result
    assert answer("games") == before


@pytest.mark.long
def test_an_exported_game_audits_and_shows_with_no_data_folder(hosted, tmp_path):
    assert rentier("export", hosted.game, "-o", "game.rlog").status == 0
    end = answer("show", hosted.game)
    hosted.data.rename(tmp_path / "away")
    assert [game["id"] for game in answer("audit", "game.rlog")["games"]] == [hosted.game]
    assert answer("show", "game.rlog") == end
    assert (end["waiting"], end["ranking"]) == ("over", hosted.result["tables"][0]["ranking"])
    assert {player["cash"] for player in answer("show", "game.rlog", "--at", 0)["players"].values()} == {1500}
    assert "Boardwalk" in rentier("show", "game.rlog", "--at", 100).out
    assert "no record 99999" in rentier("show", "game.rlog", "--at", 99999).refusal()
    assert not hosted.data.exists()
    assert answer("games", env={"RENTIER_DATA": "away"})["games"]


@pytest.mark.long
def test_a_game_exports_as_a_scenario_and_as_json_lines(hosted):
    for format_ in ("log", "scenario", "jsonl"):
        assert answer("export", hosted.game, "-o", format_, "--format", format_)["finished"]
    replayed = answer("scenario", "scenario")
    assert (replayed["error"], replayed["position"]) == (None, answer("show", "log"))
    lines = [json.loads(line) for line in Path("jsonl").read_text().splitlines()]
    with Path("log").open("rb") as file:
        assert [line["hash"] for line in lines] == [sha256(entry).hexdigest() for entry in unpack(file)]
    assert lines[1]["command"] == {"kind": "roll"}


@pytest.mark.long
def test_the_statement_agrees_with_the_board(hosted):
    name = hosted.result["tables"][0]["ranking"][0]
    [account] = answer("statement", hosted.game, "--player", name)["accounts"]
    player = answer("show", hosted.game)["players"][name]
    assert (account["closing"], account["deeds"]) == (player["cash"], player["deeds"])
    assert rentier("statement", hosted.game).out.endswith("The bank has certified this game.\n")


@pytest.mark.long
def test_a_rebuild_changes_no_answer_even_from_ruined_tables(hosted):
    calls = [hosted.call, ["games"], ["statement", hosted.game], ["log", hosted.game], ["inbox", "bot 1"]]
    before = [answer(*call) for call in calls]
    assert answer("rebuild") == {"rebuilt": ["archive", "bank", "ladder", "notification", "tournament"]}
    assert [answer(*call) for call in calls] == before
    (hosted.data / "projections.sqlite").write_bytes(b"ruined" * 1000)
    assert "`rentier rebuild` makes it anew" in rentier("games").refusal(1)
    assert rentier("rebuild").status == 0
    assert [answer(*call) for call in calls] == before


@pytest.mark.long
def test_a_users_bot_may_print_and_fail_and_the_json_stays_whole():
    Path("noisy.py").write_text(NOISY_BOT)
    write_sheet(Path("sheet.csv"), 2, ["mine", "buyer"])
    bot = ["--bot", "mine=noisy.py:Noisy"]
    [table] = answer("tournament", "run", "sheet.csv", "--rounds", 1, "--seed", 1, *bot)["tables"]
    said = "bot 0 had a bot that raised an error, and got the default (ValueError at line 8: no idea)"
    assert said in rentier("log", table["game"]).out
    run = rentier("simulate", "--bots", "mine,buyer", "--games", 2, "--seed", 1, "--json", *bot)
    assert (run.json["games"], sum(run.json["wins"]), len(run.json["landings"])) == (2, 2, 41)
    assert "mine got the default move" in run.err


@pytest.mark.long
def test_names_stay_text_in_every_table():
    names = ["[bold]ann[/]", "Жора :smile:", "=1+1", "host"]
    Path("sheet.csv").write_text("name,bot\n" + "".join(f"{name},buyer\n" for name in names), encoding="utf-8")
    call = ["tournament", "run", "sheet.csv", "--rounds", 1]
    game = answer(*call)["tables"][0]["game"]
    for each in (call, ["tournament", "check", "sheet.csv"], ["games"], ["show", game], ["statement", game]):
        out = rentier(*each).out
        assert [name for name in names if name in out] == names
    assert rentier(*call, env={"PYTHONIOENCODING": "ascii"}).status == 0
    rentier("export", game, "-o", "game.toml", "--format", "scenario")
    assert sorted(answer("scenario", "game.toml")["position"]["ranking"]) == sorted(names)


def test_check_shows_an_outside_player_as_null():
    Path("sheet.csv").write_text("name,bot\nann,Buyer\nbob,\n")
    entrants = [{"name": "ann", "bot": "buyer"}, {"name": "bob", "bot": None}]
    assert answer("tournament", "check", "sheet.csv") == {"entrants": entrants}


def test_scenario_gives_a_line_for_each_file_and_the_worst_status():
    good = ROOT / "tests/scenarios/classic/must-roll.toml"
    Path("wrong.toml").write_text('turn = "a"\n[players.a]\n[players.b]\n[expect]\nplayers.a.cash = 1\n')
    run = rentier("scenario", good, "wrong.toml")
    assert (run.status, run.out) == (1, f"ok    {good}\nFAIL  wrong.toml: players.a.cash is 1500, not 1\n")
    run = rentier("scenario", good, "missing.toml", "--json")
    assert run.status == 2
    assert [json.loads(line)["error"] is None for line in run.out.splitlines()] == [True, False]


@pytest.mark.long
def test_a_terminal_gets_a_progress_bar():
    ours, theirs = pty.openpty()
    sheet = write_sheet(Path("sheet.csv"), 8)
    with start("tournament", "run", sheet, "--json", stderr=theirs, env={"TERM": "xterm"}) as host:
        os.close(theirs)
        drawn = b""
        with suppress(OSError):
            while chunk := os.read(ours, 4096):
                drawn += chunk
        assert len(json.loads(host.stdout.read())["tables"]) == 6
    os.close(ours)
    assert b"Round 1 of 3" in drawn
    assert b"/6" in drawn


def test_help_loads_nothing_heavy():
    program = (
        "import sys, rentier.cli.app; print({'sqlalchemy', 'pydantic', 'google', 'grpc', 'rich'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"
