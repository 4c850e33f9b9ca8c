"""Choosing and writing editions, as a user does."""

import json
import re
from itertools import product
from pathlib import Path

import pytest

from rentier.cli.directing.file_reading import read_tournament_file
from rentier.cli.editions import check, listing, new, show
from rentier.cli.options import PRESET_NAMES
from rentier.domain.editions.finding import find_edition, read_edition_text
from rentier.errors import InputError
from rentier.rules import load_edition
from rentier.rules.edition_file import packaged_names
from rentier.rules.presets import PRESETS
from tests.editions.samples import BAD, CLUB, HARBOUR, saved
from tests.support.command import answer, rentier, write_sheet
from tests.support.size import sized

FORMATS = ("swiss", "knockout", "league", "duplicate", "championship")


def test_help_names_every_preset():
    assert set(re.split(", | or ", PRESET_NAMES)) == set(PRESETS)


def test_the_list_has_every_edition_with_a_line_about_it(capsys):
    listing.run(as_json=True)
    editions = {each["name"]: each for each in json.loads(capsys.readouterr().out)["editions"]}
    assert sorted(editions) == packaged_names()
    assert len({each["about"] for each in editions.values()}) == len(editions) == 15
    assert (editions["forest"]["extends"], editions["forest"]["squares"]) == ("junior", 24)


def test_show_prints_names_as_they_are_and_sums_in_the_editions_money(capsys):
    show.run(saved('house_names = ["[/tent]", "tents"]\n' + CLUB), as_toml=False, as_json=False)
    shown = capsys.readouterr().out
    assert re.search(r"39 +\[bold\]Club House +street \(dark_blue\) +£450 +£200 +£200 +£50, £200, £600", shown)
    assert re.search(r"chance:raffle +collect £75 +You win £75\.", shown)
    assert re.search(r"Mortgage +\[/tent\] +Rents", shown)


def test_new_finds_its_parent_from_another_folder_and_never_overwrites():
    Path("cup").mkdir()
    new.run(Path("cup/junior"), saved(CLUB), whole=False, name="", as_json=False)
    made = find_edition("cup/junior.toml").edition
    assert (made.name, made.start_cash) == ("my-junior", 900)
    with pytest.raises(InputError, match="exists already"):
        new.run(Path("club.toml"), "junior", whole=True, name="", as_json=False)
    assert Path("club.toml").read_text(encoding="utf-8") == CLUB


def test_check_names_each_mistake_of_each_file_on_a_line():
    files = [saved(text, f"{number}.toml") for number, (text, _) in enumerate(BAD.values())]
    run = rentier("edition", "check", *files, saved("min_players = 3\n" + CLUB))
    assert run.status == 2
    assert run.err.splitlines() == [f"{file}: {why}." for file, (_, why) in zip(files, BAD.values(), strict=True)]
    assert [line.split()[:2] for line in run.out.splitlines()] == [["ok", "club.toml:"], ["note", "club.toml:"]]


def test_check_has_no_limit_on_the_mistakes_that_it_tells(capsys):
    assert check.run([saved("".join(f"key{n} = 1\n" for n in range(30)) + CLUB)], as_json=True) == 2
    told = capsys.readouterr()
    assert len(json.loads(told.out)["mistakes"]) == len(told.err.splitlines()) == 30


def test_simulate_plays_the_edition_with_the_options():
    call = ("--bots", "buyer,random", "--games", 3, "--edition", saved(HARBOUR), "--option", "max_rounds=1")
    tally = answer("simulate", *call)
    assert (len(tally["landings"]), tally["turns"]) == (15 + 1, 3 * 2)


def test_a_tournament_file_names_its_edition_from_its_own_folder_and_the_command_line_replaces_it():
    saved(CLUB, "cup/club.toml")
    plan = Path(saved('rules = "Short"\nedition = "club.toml"\n[options]\nsalary = 5\nDouble-Go = false', "cup/t.toml"))
    setup = read_tournament_file(plan).request().setup
    assert (setup.rules, setup.options) == ("short", ["double_go=false", "salary=5"])
    assert read_edition_text(setup.edition_toml) == read_edition_text(CLUB)
    setup = read_tournament_file(plan, "timed", "Junior", ["salary=6"]).request().setup
    assert (setup.rules, setup.edition, setup.edition_toml, setup.options[1]) == ("timed", "junior", "", "salary=6")
    before = read_tournament_file(plan).request().request_id
    saved(CLUB.replace("900", "901"), "cup/club.toml")
    assert read_tournament_file(plan).request().request_id != before


def test_a_tournament_files_faults_of_edition_and_options_are_told_with_the_others():
    saved(BAD["falling rent"][0])
    with pytest.raises(InputError, match="4 problems") as caught:
        read_tournament_file(
            Path(saved('double_go = true\nedition = "club.toml"\n[options]\nsalary = -1\nseats = 4', "t.toml"))
        )
    for fault in ("edition: club.toml: squares[1].rents", "options.salary: ", "options.seats belongs at the top"):
        assert fault in str(caught.value)
    assert "double_go belongs under [options]" in str(caught.value)


@pytest.mark.long
@pytest.mark.parametrize("kind", BAD)
def test_a_bad_edition_starts_nothing(kind):
    text, why = BAD[kind]
    for call in (
        ("simulate", "--bots", "buyer,buyer"),
        ("tournament", "run", write_sheet(Path("sheet.csv"), 4)),
        ("tournament", "create", saved('name = "Cup"', "t.toml")),
        ("bot", "buyer", "--against", "buyer"),
        ("play",),
    ):
        assert rentier(*call, "--edition", saved(text)).refusal() == f"club.toml: {why}."
    assert not Path("rentier-data").exists()


@pytest.mark.long
def test_a_game_on_ones_own_edition_audits_where_the_file_never_was():
    answer("edition", "new", "base", "--from", saved(HARBOUR, "harbour.toml"), "--whole")
    assert answer("edition", "new", "mine", "--from", "base.toml")["extends"] == "base.toml"
    call = ("--edition", "mine.toml", "--rules", "strict", "--option", "parking_pot", "--rounds", 1)
    result = answer("tournament", "run", write_sheet(Path("sheet.csv"), 5), *call)
    Path("elsewhere").mkdir()
    answer("export", game := result["tables"][0]["game"], "-o", "elsewhere/game.rlog")
    answer("export", result["id"], "-o", "elsewhere/all.rlog")
    for file in Path().glob("*.toml"):
        file.unlink()
    report = answer("audit", "game.rlog", "all.rlog", cwd="elsewhere")
    assert (report["ok"], report["games"][0]["id"]) == (True, game)
    assert "Quay" in rentier("log", "game.rlog", cwd="elsewhere").out


@pytest.mark.long
@pytest.mark.parametrize(
    ("edition", "format_"),
    [*product(["junior"], FORMATS), *product(["millionaire"], sized(usual=["knockout"], full=FORMATS))],
)
def test_a_tournament_of_four_seats_takes_one_entrant_too_many(edition, format_):
    sheet = write_sheet(Path("sheet.csv"), 5 if edition == "junior" else 9)
    result = answer("tournament", "run", sheet, "--edition", edition, "--format", format_, "--seed", 1)
    assert all(sorted(table["ranking"]) == sorted(table["seats"]) for table in result["tables"])
    assert max(len(table["seats"]) for table in result["tables"]) <= load_edition(edition).max_players
    assert answer("audit", result["id"])["ok"]


@pytest.mark.long
def test_play_seats_as_many_bots_as_the_edition_takes():
    duel = saved('name = "duel"\nextends = "forest"\nmax_players = 2')
    [game] = answer("play", "--edition", duel, "--option", "max_rounds=2", "--name", "ann", input="1\n" * 50)["games"]
    assert sorted(game["ranking"]) == ["ann", "buyer"]
