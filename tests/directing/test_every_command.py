"""Each command, called in the test's own process, which saves starting one for each."""

import asyncio
import json
from pathlib import Path

import openpyxl
import pytest
from typer.testing import CliRunner

from rentier.cli.app import app
from rentier.errors import InputError
from tests.support.certificates import make_certificate
from tests.support.gateway import serving

pytestmark = pytest.mark.long  # these start processes

PLAN = """
name = "Open"
registration = "closed"
clock = "days"
rounds = 2
table_size = 2
games_at_once = 1
"""


@pytest.fixture(autouse=True)
def _work_in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("t.toml").write_text(PLAN)


def said(*call):
    return CliRunner().invoke(app, ["tournament", *map(str, call)], catch_exceptions=False).stdout


def do(*call):
    return json.loads(said(*call, "--json"))


def a_bad_day(*where):
    id_ = do("create", "t.toml", *where)["id"]

    def act(name, *rest):
        return do(name, *rest, "--why", "so it is", *where)

    assert [act(name, id_)["changed"] for name in ("open", "open", "close")] == [True, False, True]
    for name in ("=1+1", "Bob", "Cy", "Dee"):
        act("enter", id_, "--name", name, "--club", "North")
    act("links", id_, "-o", "links.xlsx")
    act("start", id_)
    first, second = do("seating", id_, *where)["tables"]
    assert do("status", id_, *where)["in_play"] == [first["game"]]
    do("seating", id_, "-o", "seating.xlsx", *where)
    for file in ("links.xlsx", "seating.xlsx"):
        cells = [cell for row in openpyxl.load_workbook(file).active.rows for cell in row]
        assert {cell.data_type for cell in cells if cell.value == "=1+1"} == {"s"}

    act("announce", id_, "Lunch is at one")
    act("pause", id_)
    assert "paused" in said("status", id_, *where)
    act("resume", id_)
    act("replay", first["game"])
    act("withdraw", id_, second["seats"][0])
    act("disqualify", id_, second["seats"][1])
    assert do("status", id_, *where)["in_play"] == [f"{first['game']}-a2"]
    with pytest.raises(InputError, match="needs a reason"):
        do("cancel", id_, *where)
    act("cancel", id_)
    acts = said("acts", id_, *where)
    assert all(
        words in acts for words in ("Lunch is at one", "played again", "disqualified", "called the tournament off")
    )
    assert do("standings", id_, *where)["standings"][-1]["status"] == "disqualified"
    assert "Open" in said("list", *where)


async def test_a_bad_day_on_the_folders_own_server():
    async with serving(Path("rentier-data")):
        await asyncio.to_thread(a_bad_day)


async def test_the_same_over_tls_with_a_directors_token_and_with_the_secret(monkeypatch):
    certificate, key = make_certificate(Path("ours"))
    async with serving(Path("rentier-data"), tls_cert_file=certificate, tls_key_file=key) as server:
        where = ["--server", server.address, "--tls-ca-file", certificate]
        await asyncio.to_thread(a_bad_day, *where, "--token", (await server.caller("director", "Dee")).token)
        made = await asyncio.to_thread(do, "create", "t.toml", "--by", "Olga", *where)
        assert (await asyncio.to_thread(do, "acts", made["id"], *where))["acts"][0]["by"] == "operator Olga"


@pytest.mark.parametrize("format_", ["knockout", "league", "championship", "duplicate"])
def test_run_hosts_each_format(format_):
    Path("s.csv").write_text("name,bot\nann,random\nbob,random\ncy,random\n")
    call = [
        "run",
        "s.csv",
        "--format",
        format_,
        "--table-size",
        2,
        "--seed",
        1,
        *["--rounds", 1] * (format_ in ("championship", "duplicate")),
    ]
    result = do(*call)
    assert [line["rank"] for line in result["standings"]] == [1, 2, 3]
    assert result["byes"]
    assert f"{result['standings'][0]['name']} wins" in said(*call)
    assert result["standings"][0]["name"] in said("ratings")


def test_check_knows_the_names_of_programs():
    Path("s.csv").write_text("name,bot\nann,mine\nbob,buyer\n")
    assert do("check", "s.csv", "--program", "mine=./bot")["entrants"][0] == {"name": "ann", "bot": "mine"}
