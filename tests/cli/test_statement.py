import json
import re

import pytest

from rentier.cli.auditing import statement
from rentier.cli.directing.access import DirectorAccess
from tests.audit.vectors import FOLDER
from tests.support.command import answer, write_sheet

ATOLL = FOLDER / "own-edition.rlog"  # three players start with 90 less 15, in shells


@pytest.fixture
def told(capsys, tmp_path):
    def run(target, player="", as_json=False):
        statement.run(str(target), player, DirectorAccess(data=tmp_path / "data", as_json=as_json))
        return capsys.readouterr().out

    return run


def test_people_get_the_editions_money_and_programs_plain_units(told):
    [account] = json.loads(told(ATOLL, "ann", as_json=True))["accounts"]
    assert account["opening"] == 75
    text = told(ATOLL, "ann")
    assert f"ann began with 75 shells, received {account['received']} shells and paid {account['paid']} shells" in text
    assert re.search(r"at the start +75 shells +75 shells", text)
    assert re.search(r"\npurchase +0 shells +\d+ shells", text)


def test_sums_are_set_to_the_right(told):
    payments, accounts, _ = told(ATOLL).split("\n\n")
    assert len({line.index(" shells") for line in payments.splitlines()[2:]}) == 1
    assert re.search(r"\nthe bank +-225 shells", accounts)


@pytest.mark.long
def test_a_stored_game_is_told_in_its_editions_money(told, tmp_path):
    options = ("--edition", "millionaire", "--rounds", 1, "--seed", 1, "--data", tmp_path / "data")
    tournament = answer("tournament", "run", write_sheet(tmp_path / "sheet.csv", 2), *options)["id"]
    text = told(f"{tournament}-1-1")
    assert re.search(r"\nthe bank +-744k", text)
    assert text.endswith("The bank has certified this game.\n")
