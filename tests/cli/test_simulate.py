"""`bot new`, `simulate`, `compare` and `open`. test_guides.py follows their page of the manual."""

import json
import shlex
import sys
from dataclasses import replace
from pathlib import Path

import duckdb
import pytest

from rentier.cli.engine import compare, new_bot, simulate
from rentier.cli.engine.options import CompareOptions, SimulateOptions
from rentier.errors import InputError
from tests.support.command import answer, rentier

SHORT = SimulateOptions(games=4, seed=1, option=["max_rounds=6"], as_json=True)
SHORT_CALL = ["--seed", 1, "--option", "max_rounds=6"]
FAULTY = (
    "from rentier.bots import Buyer\nclass Faulty(Buyer):\n def on_end(self, view): assert view.me.at != 5, view.round"
)


@pytest.fixture(autouse=True)
def _keep_the_import_path(monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path[:])


@pytest.fixture
def simulated(capsys):
    def simulated(bots, **options):
        capsys.readouterr()
        simulate.run(bots, replace(SHORT, **options))
        return json.loads(capsys.readouterr().out)

    return simulated


@pytest.mark.parametrize(
    "edition",
    ["classic", *(pytest.param(x, marks=pytest.mark.long) for x in ("junior", "empire", "passport", "rivals", "city"))],
)
def test_the_starter_plays_without_a_failure(simulated, tmp_path, edition):
    new_bot.run(Path("new folder/first"), False)
    registration = f"mine={tmp_path}/new folder/first.py:MyBot"
    result = simulated("mine,random", bot=[registration], games=2, edition=edition, option=["max_rounds=40"])
    assert (result["games"], result["failures"]) == (2, [])


@pytest.mark.parametrize("name", ["mine.py", "mine", "link.py", "dangling.py", "folder.py", "mine.txt"])
def test_the_starter_overwrites_nothing(name):
    Path("mine.py").write_text("my work")
    Path("link.py").symlink_to("mine.py")
    Path("dangling.py").symlink_to("gone.py")
    Path("folder.py").mkdir()
    with pytest.raises(InputError, match="must end with .py" if name == "mine.txt" else "already a file"):
        new_bot.run(Path(name), False)
    assert (Path("mine.py").read_text(), len(list(Path().iterdir()))) == ("my work", 4)


def test_duckdb_reads_results_and_events_that_agree_with_the_totals(simulated):
    tables = {"results": Path("r.parquet"), "events": Path("e.parquet")}
    result = simulated("buyer,cautious,buyer", same_dice=True, save=Path("games"), losses_of=["Cautious"], **tables)

    def rows(query):
        return duckdb.sql(query).fetchall()

    assert result["games"] == 6  # whole rotations
    assert rows("SELECT DISTINCT number, dice FROM 'r.parquet' ORDER BY 1") == list(enumerate([1, 1, 1, 2, 2, 2], 1))
    assert rows("SELECT DISTINCT count(*) FROM 'r.parquet' GROUP BY dice, player, seat") == [(1,)]
    wins = dict(rows("SELECT player, count(*) FILTER (place = 1) FROM 'r.parquet' GROUP BY 1"))
    assert [wins["buyer 1"], wins["cautious"], wins["buyer 2"]] == result["wins"]
    turns = "FROM 'e.parquet' JOIN 'r.parquet' USING (game, seat, player) WHERE kind = 'turn_began'"
    assert rows(f"SELECT count(*) {turns}") == [(result["turns"],)] == [(6 * 3 * 6,)]
    lost = rows("SELECT game FROM 'r.parquet' WHERE bot = 'cautious' AND place > 1 ORDER BY number")
    assert 0 < len(lost) < 6
    assert [(game["id"],) for game in result["saved"]] == lost
    assert sorted(map(str, Path("games").iterdir())) == [game["file"] for game in result["saved"]]


def test_a_second_run_of_a_seed_keeps_the_games_of_the_first(simulated):
    for _ in range(2):
        simulated("buyer,buyer", games=1, save=Path("games"))
    assert len(list(Path("games").iterdir())) == 2


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"same_dice": True, "fixed_seats": True}, "cannot go with --fixed-seats"),
        ({"game": 3, "seed": None}, "needs the --seed"),
        ({"losses_of": ["buyer"]}, "need --save DIR"),
        ({"failures_of": ["random"], "save": Path("games")}, "the bots are buyer and trader"),
        ({"save": Path(__file__)}, "takes a folder"),
        ({"results": Path("r.csv")}, "ends with .parquet"),
        ({"results": Path("r.parquet"), "events": Path("r.parquet")}, "a file of their own"),
    ],
)
def test_simulate_refuses_options_that_do_not_fit_and_writes_nothing(simulated, options, words):
    with pytest.raises(InputError, match=words):
        simulated("buyer,trader", **options)
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize(
    ("new", "options", "words"),
    [
        ("mine.py", {}, "FILE.py:CLASS"),
        ("tradr", {}, "did you mean trader"),
        ("trader", {"against": ""}, "2 to 10 players"),
        ("trader", {"margin": 0}, "--margin must be over 0"),
        ("trader", {"alpha": float("nan")}, "--alpha must be over 0"),
        ("trader", {"beta": 5}, "--beta must be over 0 and under 0.5"),
    ],
)
def test_compare_refuses_what_it_cannot_test(new, options, words):
    with pytest.raises(InputError, match=words):
        compare.run(new, "buyer", CompareOptions(**options))


@pytest.mark.long
def test_jobs_change_no_result_failure_or_row():
    Path("faulty.py").write_text(FAULTY)

    def outcome(jobs):
        bots = ["--bot", "mine=faulty.py:Faulty", "--bots", "mine,random,trader", "--results", "r.parquet"]
        totals = answer("simulate", *bots, "--games", 60, "--same-dice", *SHORT_CALL, "--jobs", jobs)
        versions = ["faulty.py:Faulty", "random", "--against", "random", "--margin", 15]
        verdict = answer("compare", *versions, *SHORT_CALL, "--jobs", jobs)
        del totals["cpu_seconds"], verdict["cpu_seconds"]
        return totals, verdict, duckdb.sql("SELECT * EXCLUDE game FROM 'r.parquet'").fetchall()

    totals, verdict, rows = outcome(1)
    assert (len(totals["failures"]), len(verdict["failures"]), len(rows)) == (1, 1, 180)
    assert (verdict["verdict"], verdict["games"] > 20) == ("better", True)  # more than one batch
    assert outcome(2) == (totals, verdict, rows)


@pytest.mark.long
@pytest.mark.parametrize(
    "call",
    [
        ["simulate", "--bot", "mine=my bot.py:Faulty", "--bots", "random,mine,buyer", "--same-dice", "--games", 30],
        ["compare", "buyer", "my bot.py:Faulty", "--rules", "short", "--edition", "london", "--max-games", 60],
    ],
    ids=lambda call: call[0],
)
def test_a_failures_command_plays_its_game_again_and_saves_it(call):
    Path("my bot.py").write_text(FAULTY)
    [failure] = answer(*call, *SHORT_CALL)["failures"]
    assert "assert view.me.at != 5" in failure["traceback"]
    again = answer(*shlex.split(failure["replay"])[1:])
    assert [(x["game"], x["traceback"]) for x in again["failures"]] == [(failure["game"], failure["traceback"])]
    [saved] = again["saved"]
    assert answer("audit", saved["file"])["ok"]
    assert failure["detail"] in rentier("log", saved["file"]).out
