"""What a director reads in links, standings and seating."""

import asyncio
import csv
import time
from pathlib import Path

import pytest

from rentier.errors import InputError
from tests.directing.test_every_command import do, said
from tests.support.gateway import serving

SETTINGS = 'name = "Open"\nclock = "days"\nrounds = 2\ntable_size = 2\nmanual = true\ntie_breaks = ["wins", "lot"]\n'


@pytest.fixture
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("t.toml").write_text(SETTINGS)
    Path("a.csv").write_text("name,email\nAnn,ann@example.org\nBob,bob@example.org\n")
    Path("b.csv").write_text("name,email\nPia,pia@example.org\n")


@pytest.fixture
async def served(_files):
    async with serving(Path("rentier-data")) as served:
        yield served


def entered():
    id_ = do("create", "t.toml")["id"]
    for sheet in ("a.csv", "b.csv"):
        do("enter", id_, sheet)
    return id_


def rows_of(file):
    return list(csv.DictReader(Path(file).read_text("utf-8-sig").splitlines()))


async def test_links_name_the_address_of_the_folders_server(served):
    def work():
        id_ = entered()
        do("links", id_, "-o", "links.csv")
        assert {row["server"] for row in rows_of("links.csv")} == {served.address}
        assert f"--server {served.address} " in said("reissue", id_, "Ann")

    await asyncio.to_thread(work)


@pytest.mark.long
async def test_links_take_addresses_from_every_sheet(served):
    def work():
        id_ = entered()
        Path("c.csv").write_text("name\nPia\n")
        sheets = ("--sheet", "a.csv", "--sheet", "b.csv", "--sheet", "c.csv")
        emails = {link["name"]: link["email"] for link in do("links", id_, *sheets)["links"]}
        assert emails == {name: f"{name.lower()}@example.org" for name in ("Ann", "Bob", "Pia")}
        with pytest.raises(InputError, match="is a sign-up sheet"):
            do("links", id_, *sheets, "-o", "a.csv")

        do("enter", id_, "--name", "Cy")
        Path("a.csv").write_text("name,email\nCy,one@example.org\n")
        Path("b.csv").write_text("name,email\nCy,other@example.org\n")
        assert {link["email"] for link in do("links", id_, *sheets)["links"]} == {""}

    await asyncio.to_thread(work)


@pytest.mark.long
async def test_a_ruling_names_who_scores_nothing_and_a_bye_is_no_game_won(served):
    def work():
        id_ = entered()
        do("start", id_)
        seated = do("seating", id_)
        [table], [bye] = seated["tables"], seated["byes"]
        one, other = table["seats"]
        assert f"{other} scores nothing" in said("rule", table["game"], one, "--why", "a no-show")
        assert said("seating", id_).count("ruled") == 1
        assert f"{one} scores nothing" in said("correct", table["game"], other, "--why", "misread")
        assert "nothing" not in said("correct", table["game"], other, one, "--why", "both played")

        headings = said("standings", id_).splitlines()[0]
        assert "Tie-break: wins" in headings
        assert "Wins" not in headings
        do("results", id_, "-o", "results.csv")
        row = next(row for row in rows_of("results.csv") if row["name"] == bye["name"])
        assert (row["games"], row["wins"], row["tie_break_wins"]) == ("0", "0", "1")
        line = next(line for line in do("standings", id_)["standings"] if line["name"] == bye["name"])
        assert (line["wins"], line["tie_breaks"]["wins"]) == (0, 1)

    await asyncio.to_thread(work)


@pytest.mark.long
async def test_standings_count_absences_but_not_being_left_out_of_a_ruling(served):
    def work():
        id_ = entered()
        do("enter", id_, "--name", "Cy")
        do("start", id_)
        first, second = do("seating", id_)["tables"]
        do("rule", first["game"], first["seats"][0], "--why", "a dispute")
        do("withdraw", id_, absent := second["seats"][0], "--why", "gone home")
        for _ in range(400):  # until the game has ended and is certified
            if any(line["absences"] for line in do("standings", id_)["standings"]):
                break
            time.sleep(0.05)
        assert [line["name"] for line in do("standings", id_)["standings"] if line["absences"]] == [absent]
        assert f"{absent} was absent from 1 of 1 game" in said("standings", id_)
        assert "absent" not in said("standings", id_, "--top", 1)

    await asyncio.to_thread(work)
