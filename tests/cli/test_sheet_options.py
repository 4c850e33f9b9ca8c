"""Columns and namesakes, through the commands themselves."""

import pytest

from tests.support.command import answer, rentier

pytestmark = pytest.mark.long

NORTH, SOUTH = "Sam Lee,buyer,z@example.org,North\n", "Sam Lee,trader,a@example.org,South\n"
ANN = "Ann,cautious,ann@example.org,East\n"
SHORT = ("--seed", 1, "--rounds", 1, "--option", "max_rounds=2")


@pytest.fixture
def run(tmp_path):
    def run(*rows):
        (sheet := tmp_path / "sheet.csv").write_text("name,bot,email,club\n" + "".join(rows))
        return answer("tournament", "run", sheet, *SHORT, "--data", tmp_path / "data")

    return run


def test_the_order_of_namesakes_rows_changes_nothing(run):
    outcome = run(NORTH, SOUTH, ANN)
    assert run(ANN, SOUTH, NORTH) == outcome
    assert {line["club"]: line["bot"] for line in outcome["standings"]}["North"] == "buyer"


def test_a_tournament_with_namesakes_that_the_first_release_began_keeps_its_id(run):
    begun = run(NORTH, SOUTH.replace("Lee", "Lee (2)"), ANN)  # numbered by row, as that release did
    assert begun["id"] == "wlzsuqnj"  # the id that it gave these rows without the number
    assert run(NORTH, SOUTH, ANN) == begun


def test_every_command_that_reads_a_sheet_takes_columns(tmp_path):
    (sheet := tmp_path / "sheet.csv").write_text("q1,q2,q3\nAnn,a@example.org,x@example.org\nBob,b@example.org,\n")
    (file := tmp_path / "t.toml").write_text('sheet = "sheet.csv"\n')
    data = ("--data", tmp_path / "data")

    def chosen(*arguments):
        return answer("tournament", *arguments, "--column", "name=q1", "--column", "email=q3", *data)

    assert "--column name=HEADING" in rentier("tournament", "check", sheet, *data).refusal()
    assert [each["name"] for each in chosen("check", sheet)["entrants"]] == ["Ann", "Bob"]
    assert {line["name"] for line in chosen("run", sheet, *SHORT)["standings"]} == {"Ann", "Bob"}
    made = chosen("create", file)
    assert (made["entered"], chosen("enter", made["id"], sheet)["already"]) == (2, 2)
    links = chosen("links", made["id"], "--sheet", sheet)["links"]
    assert {link["name"]: link["email"] for link in links} == {"Ann": "x@example.org", "Bob": ""}
